// What a room does at the step that is showing: answers its question, draws on its plane, or throws darts.

import { button, counted, html, secret } from "./dom.js";
import { Door } from "./door.js";
import { NAMES, sent, takeBack, tallies, votesIn } from "./entries.js";
import { reporting, saved } from "./post.js";
import { Room } from "./room.js";
import { land, planeOf } from "./shared_drawing.js";
import { linkOf } from "./wire.js";

const INVITATIONS = { draw: "Tap one example onto the plane.", darts: "Throw your dart." };

const LANDING_MS = 400;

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

  get at() {
    return `${this.player.bookmark.name} ${this.step.name}`;
  }

  get code() {
    return this.room.isOpen ? this.room.kept.code : null;
  }

  get isThrowing() {
    return this.room.isOpen && this.activity?.kind === "darts";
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

  // A drawing belongs to its data, so each data set has an activity of its own.
  about(kind) {
    return JSON.stringify([kind, kind === "draw" && [this.scene.editor.subject, this.scene.editor.classes.length]]);
  }

  begin(kind) {
    const { prompt, options } = this.step.ask ?? {};
    const what = { kind, at: this.at, about: this.about(kind), step: this.player.shown.place + 1, prompt, options };
    this.room.kept.activities.push({ ...what, id: secret(), open: true, entries: {}, drawn: {}, undone: 0 });
    this.room.save();
  }

  get here() {
    return this.room.kept.activities.filter(({ at, isPast }) => at === this.at && !isPast);
  }

  // The next `follow` begins it anew.
  reset() {
    for (const each of this.here) each.isPast = true;
  }

  change(values) {
    Object.assign(this.activity, values);
    this.room.save();
    this.player.show();
  }

  undo() {
    takeBack(this.activity, sent(this.activity).at(-1)[0]);
    this.change({});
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
    const rows = tallies(room.kept.activities);
    const save = () => saved("lectures/tallies", rows, "tallies.csv");
    if (rows.length) offers.push(["Download the tallies", () => reporting(door.status, "", save)]);
    return offers;
  }

  // Brings the phones and the projector in step with each other.
  follow() {
    const { player, room, step, possible } = this;
    const kind = step.ask ? "ask" : possible;
    const current = () => kind && this.here.find(({ about }) => about === this.about(kind));
    const wasUnderWay = this.here.some((each) => each.kind === kind);
    // Not while a reset is on its way, for the old drawing would be taken for the plane's own.
    const isDue = kind === "ask" || (kind && player.wire.answered && (step.room === kind || wasUnderWay));
    if (room.isOpen && isDue && !current()) this.begin(kind);
    const activity = current();
    if (activity && this.activity?.at === activity.at && this.activity !== activity) activity.isResumed = true;
    this.activity = activity;
    if (activity?.kind === "ask" && player.shown.phase === "revealed") {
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
    const wait = this.landedAt + LANDING_MS - performance.now();
    this.landing ??= setTimeout(() => this.land(), Math.max(0, wait));
  }

  land() {
    const { activity, player } = this;
    this.landing = null;
    if (player.isGone() || player.shown !== player.at || !player.answer || !player.wire.idle) return;
    const isDrawing = activity?.kind === "draw";
    if (!(isDrawing ? land(player.projector.canvas, activity) : this.isThrowing && this.countDarts())) return;
    this.landedAt = performance.now();
    this.change({});
  }

  countDarts() {
    const count = Math.max(0, ...sent(this.activity).map(([, [, dart]]) => dart));
    if (count === this.scene.stepper.value || this.player.answer.picture?.fault) return false;
    this.player.wire.set({ darts: String(count) });
    return true;
  }

  tellPhones(activity) {
    const { answer, lecture, wire, projector } = this.player;
    const isUnsettled = answer && (answer.moving || !wire.answered) && !this.step.ask;
    if (isUnsettled && activity?.kind === this.room.order?.activity?.kind) return;
    const view = answer && { lesson: answer.turn.lesson, link: linkOf(answer) };
    if (!activity)
      return this.room.show({ kind: "view", title: this.step.title || lecture.title, linked: !!view }, null, view);
    const { id, kind, open, prompt, options, answer: right = null } = activity;
    if (kind === "ask") return this.room.show({ id, kind, open, prompt, options, answer: right }, activity, null);
    if (kind === "draw")
      return this.room.show({ id, kind, open, plane: planeOf(projector.canvas, activity) }, activity, null);
    const { darts, dart, ...link } = view.link;
    this.room.show({ id, kind, open }, activity, { ...view, link });
  }

  showStrip(activity) {
    const isHidden = !activity || activity.kind === "ask" || !this.room.isOpen;
    if (isHidden !== this.strip.hidden) this.player.projector.fitted = null;
    this.strip.hidden = isHidden;
    this.player.element.classList.toggle("throwing", this.isThrowing);
    if (this.strip.hidden) return;
    const count = counted(sent(activity).length, activity.kind === "draw" ? "example" : "dart");
    this.words.textContent = `${activity.open ? INVITATIONS[activity.kind] : "Closed."} ${count} from the room.`;
    this.closer.textContent = activity.open ? "Close it" : "Open it again";
    this.undoer.hidden = activity.kind !== "draw";
    this.undoer.disabled = !this.hasEntries;
  }
}
