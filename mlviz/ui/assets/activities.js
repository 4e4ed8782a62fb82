// What a room does at the step that is showing: answers its question, draws on its plane, or throws darts.

import { button, counted, html, secret } from "./dom.js";
import { Door } from "./door.js";
import { wordFor } from "./drawing.js";
import { reporting, saved } from "./post.js";
import { Room } from "./room.js";
import { linkOf } from "./wire.js";

const NAMES = { draw: "Draw together", darts: "Be a dart" };
const INVITATIONS = { draw: "Tap one example onto the plane.", darts: "Throw your dart." };

const LANDING_MS = 400;

const sent = ({ entries }) => Object.entries(entries).filter(([, [, value]]) => value !== null);

function votesIn(activity) {
  const votes = activity.options.map(() => 0);
  for (const [, [, option]] of sent(activity)) votes[option]++;
  return votes;
}

export class Activities {
  room = new Room(() => this.player.shown && this.player.show());
  door = new Door(this.room, () => this.offers());
  landedAt = 0;
  words = html("span", { role: "status" });
  closer = button(() => this.change({ open: !this.activity.open }), { class: "plain" });
  undoer = button(() => this.undo(), { class: "plain" }, "Undo the last");
  strip = html("p", { class: "activity", hidden: "" }, this.words, this.closer, this.undoer);

  constructor(player) {
    this.player = player;
  }

  get step() {
    return this.player.lecture.steps[this.player.shown.place];
  }

  get key() {
    return `${this.player.bookmark.name} ${this.player.shown.place}`;
  }

  get hasEntries() {
    return !!this.activity && sent(this.activity).length > 0;
  }

  get isUsed() {
    return this.hasEntries || this.activity?.open === false;
  }

  get scene() {
    return this.player.projector.canvas?.scene;
  }

  // The one that the view on the projector allows.
  get possible() {
    if (this.step.ask || !this.player.answer) return null;
    if (this.scene?.stepper?.setting === "darts") return "darts";
    return this.scene?.editor ? "draw" : null;
  }

  // An activity ends when what it is `about` changes, as the data under a drawing may.
  about(kind) {
    const { ask, view } = this.step;
    const plane = kind === "draw" && [this.scene.editor.subject, this.scene.editor.classes.length];
    return JSON.stringify([kind, ask && [ask.prompt, ask.options], view?.lesson, plane]);
  }

  begin(kind) {
    const { ask } = this.step;
    const { activities } = this.room.kept;
    const fresh = { id: secret(), kind, about: this.about(kind), open: true, entries: {}, drawn: {}, undone: 0 };
    // The votes of an earlier round stay among the tallies.
    if (activities[this.key]?.options) activities[activities[this.key].id] = activities[this.key];
    activities[this.key] = { ...fresh, step: this.player.shown.place + 1, prompt: ask?.prompt, options: ask?.options };
    this.room.save();
  }

  // The next `follow` begins it anew.
  reset() {
    if (this.activity) this.activity.isPast = true;
  }

  change(values) {
    Object.assign(this.activity, values);
    this.room.save();
    this.player.show();
  }

  undo() {
    const [phone, [number]] = sent(this.activity).at(-1);
    this.change({ entries: { ...this.activity.entries, [phone]: [number, null] }, undone: this.activity.undone + 1 });
  }

  offers() {
    const { room, possible, door } = this;
    const offers = [];
    const start = () => {
      this.begin(possible);
      door.element.close();
      this.player.show();
    };
    if (room.isOpen && possible && !this.activity) offers.push([NAMES[possible], start]);
    const row = (asked) => (votes, place) => {
      const right = asked.answer ? (asked.answer === asked.options[place] ? "yes" : "no") : "";
      return [asked.step, asked.prompt, asked.options[place], votes, right];
    };
    const rounds = Object.values(room.kept.activities).filter((each) => each.options && sent(each).length);
    const save = () =>
      saved(
        "lectures/tallies",
        rounds.flatMap((asked) => votesIn(asked).map(row(asked))),
        "tallies.csv",
      );
    if (rounds.length) offers.push(["Download the tallies", () => reporting(door.status, "", save)]);
    return offers;
  }

  // Brings the phones and the projector in step with each other.
  follow() {
    const { player, room, step, possible } = this;
    const kind = step.ask ? "ask" : possible;
    const current = () => {
      const found = room.kept.activities[this.key];
      return kind && found && !found.isPast && found.about === this.about(kind) ? found : null;
    };
    const wasUnderWay = room.kept.activities[this.key]?.kind === kind && !room.kept.activities[this.key].isPast;
    // Not while a reset is on its way, for the old drawing would be taken for the plane's own.
    const isDue = kind === "ask" || (kind && player.wire.answered && (step.room === kind || wasUnderWay));
    if (room.isOpen && isDue && !current()) this.begin(kind);
    const activity = current();
    this.activity = activity;
    if (
      activity?.kind === "ask" &&
      player.shown.phase === "revealed" &&
      (activity.open || activity.answer !== player.rightAnswer)
    ) {
      Object.assign(activity, { open: false, answer: player.rightAnswer ?? activity.answer });
      room.save();
    }
    player.showQuestion(activity?.kind === "ask" ? votesIn(activity) : undefined);
    if (activity && activity.kind !== "ask") this.landSoon();
    if (room.isOpen && (step.ask || !step.view || player.answer?.picture)) this.tellPhones(activity);
    this.showStrip(activity);
    this.door.show();
  }

  // A few times a second and between the lecturer's own requests, which then seldom wait for the room's.
  landSoon() {
    this.landing ??= setTimeout(
      () => {
        const { activity, player } = this;
        this.landing = null;
        if (!player.isGone() && activity && player.answer && player.wire.idle) this[activity.kind]?.(activity);
      },
      Math.max(0, this.landedAt + LANDING_MS - performance.now()),
    );
  }

  tellPhones(activity) {
    const { answer, lecture, wire } = this.player;
    if (
      answer &&
      (answer.moving || !wire.answered) &&
      activity?.kind === this.room.order?.activity?.kind &&
      !this.step.ask
    )
      return;
    const view = answer && { lesson: answer.turn.lesson, link: linkOf(answer) };
    if (!activity)
      return this.room.show({ kind: "view", title: this.step.title || lecture.title, linked: !!view }, null, view);
    const { id, kind, open, prompt, options, answer: right = null } = activity;
    if (kind === "ask") return this.room.show({ id, kind, open, prompt, options, answer: right }, activity, null);
    if (kind === "draw") return this.room.show({ id, kind, open, plane: this.plane(activity) }, activity, null);
    const { darts, dart, ...link } = view.link;
    this.room.show({ id, kind, open }, activity, { ...view, link });
  }

  // With the lecturer's own examples, and without the room's.
  plane({ drawn }) {
    const { editor, panels } = this.scene;
    const { box, axes } = panels.find(({ marks }) => marks.some(({ kind }) => kind === "examples")) ?? panels[0];
    const theirs = new Set(Object.values(drawn));
    const { points } = this.player.projector.canvas.editor;
    const own = points.filter((point) => point.place !== undefined || !theirs.has(wordFor(point, editor.width)));
    return { box, axes, classes: editor.classes, points: own.map((point) => wordFor(point)).join("") };
  }

  // Whatever has landed since the last picture goes into the drawing as one edit.
  draw(activity) {
    const { editor } = this.player.projector.canvas;
    if (editor.open) return;
    const [gone, come] = [[], []];
    for (const [phone, [, point]] of Object.entries(activity.entries)) {
      const word = point && wordFor({ x: point[0], y: point[1], c: point[2] }, editor.data.width);
      if (word === (activity.drawn[phone] ?? null)) continue;
      if (activity.drawn[phone]) gone.push(activity.drawn[phone]);
      if (word) come.push(word);
      activity.drawn[phone] = word;
    }
    if (!gone.length && !come.length) return;
    this.landedAt = performance.now();
    this.room.save();
    editor.amend((drawing) => {
      const [added, ...erased] = drawing.split(".");
      const words = added.match(/.{5}/g) ?? [];
      for (const word of gone) if (words.includes(word)) words.splice(words.indexOf(word), 1);
      return [[...words, ...come].join(""), ...erased].join(".");
    });
  }

  darts(activity) {
    const count = Math.max(0, ...sent(activity).map(([, [, dart]]) => dart));
    if (count === activity.thrown) return;
    [activity.thrown, this.landedAt] = [count, performance.now()];
    this.room.save();
    this.player.wire.set({ darts: String(count) });
  }

  showStrip(activity) {
    const isHidden = !activity || activity.kind === "ask" || !this.room.isOpen;
    if (isHidden !== this.strip.hidden) this.player.projector.fitted = null;
    this.strip.hidden = isHidden;
    if (this.strip.hidden) return;
    const count = counted(sent(activity).length, activity.kind === "draw" ? "example" : "dart");
    this.words.textContent = `${activity.open ? INVITATIONS[activity.kind] : "Closed."} ${count} from the room.`;
    this.closer.textContent = activity.open ? "Close it" : "Open it again";
    this.undoer.hidden = activity.kind !== "draw";
    this.undoer.disabled = !this.hasEntries;
  }

  // The room stays open for this tab's next lecture.
  leave() {
    if (this.room.isLive) {
      this.room.order = { show: { kind: "view", title: "", linked: false }, view: null };
      this.room.send();
    }
    this.room.hangUp();
  }
}
