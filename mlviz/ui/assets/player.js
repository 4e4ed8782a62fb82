// Leads through a lecture's steps. The server only ever hears which view to show, and which is next.

import { Activities } from "./activities.js";
import { Bookmark } from "./bookmark.js";
import { listenToKeys } from "./clicker.js";
import { button, fill, html, write } from "./dom.js";
import { Overview } from "./overview.js";
import { Pen } from "./pen.js";
import { fetched } from "./post.js";
import { Projector } from "./projector.js";
import { Question } from "./question.js";
import { slots } from "./slot.js";
import { linkOf } from "./wire.js";

// The last step stays for so long, so that words and picture change together.
const PATIENCE_MS = 400;
const EMPTY = "This lecture has no steps that can be played. Leave, and add some.";

const tool = (words, key, onclick, more) =>
  button(onclick, { class: "plain", title: key && `Key: ${key}`, ...more }, words);

class Player {
  title = html("h1");
  place = html("span", { role: "status" });
  blank = html("div", { class: "blank", hidden: "", onclick: () => this.press("b") });
  pen = new Pen((strokes) => this.remember("ink", this.inked, strokes));
  overview = new Overview();
  question = new Question((place) => this.guess(place));
  activities = new Activities(this);
  projector = new Projector(this, this.question.element, this.activities.strip);
  tools = {
    reset: tool("Reset", null, () => this.reset(), { title: "Back to this step's own view" }),
    erase: tool("Wipe", "E", () => this.press("e")),
    pen: tool("Pen", "D", () => this.press("d"), { class: "plain presenting" }),
    steps: tool("Steps", "O", () => this.press("o")),
    room: this.activities.door.opener,
    leave: tool("Leave", "Escape", () => slots.exit.leave(), { "aria-label": "Leave lecture mode" }),
  };
  back = tool("←", null, () => this.step(-1), { "aria-label": "Previous step" });
  onward = tool("→", null, () => this.step(1), { "aria-label": "Next step" });

  constructor(parent) {
    const { projector, pen, overview, activities } = this;
    const clicker = html("div", { class: "clicker" }, this.place, this.back, this.onward);
    this.element = html(
      "section",
      { class: "player", "aria-busy": true },
      html("header", {}, this.title, html("div", { class: "player-tools" }, ...Object.values(this.tools))),
      projector.element,
      html("div", { class: "lecture-bar" }, projector.main.element, clicker),
      ...[pen.element, overview.element, activities.door.element, this.blank],
    );
    Object.assign(this, { parent, wire: projector.wire });
    parent.append(this.element);
    const { signal } = projector.listeners;
    listenToKeys({ step: (by) => this.step(by), press: (key) => this.press(key), isGone: () => this.isGone() }, signal);
    addEventListener("popstate", () => this.onHistory(), { signal });
    this.wire.onSet = (values) => {
      const { cue, shot } = this.opened;
      this.bookmark.change(cue, { set: { ...this.bookmark.asLeft(cue, shot).set, ...values } });
    };
  }

  // Streamlit takes a component off the page without a word.
  isGone() {
    if (!this.parent.isConnected && !this.isClosed) {
      this.isClosed = true;
      this.projector.close();
      this.activities.room.leave();
    }
    return !!this.isClosed;
  }

  onHistory() {
    if (this.isGone() || !this.lecture || location.href === this.bookmark.memory.address) return;
    if (this.bookmark.isInAddress) this.go(this.bookmark.find(this.lecture.steps), undefined, true);
    else if (/[?&](id|draft|mode)=/.test(location.search)) this.arrive();
  }

  // `first` is the answer that came with the page.
  async arrive(first) {
    const bookmark = new Bookmark();
    this.bookmark = bookmark;
    this.lecture = this.at = this.shown = null;
    try {
      const lecture = await fetched("lectures/steps", bookmark.source);
      if (!lecture.steps.length) throw new Error(EMPTY);
      if (this.isGone() || bookmark !== this.bookmark) return;
      this.lecture = lecture;
    } catch (error) {
      this.projector.clear("", false);
      this.projector.text.replaceChildren(html("p", { class: "complaint", role: "alert" }, error.message));
      return this.element.removeAttribute("aria-busy");
    }
    const isAsItCame = first && !first.turn && !first.complaints;
    const view = isAsItCame ? { link: linkOf(first), set: first.unlinked } : null;
    this.go(bookmark.find(this.lecture.steps, view), undefined, true);
  }

  remember(what, key, value) {
    this.bookmark.memory[what][key] = value;
    this.bookmark.save();
    this.showTools();
  }

  // A question is asked; then come the room's bars, if there is a room, and then its answer, if it has one.
  phasesOf(place) {
    const { ask } = this.lecture.steps[place];
    const hasAnswer = ask?.answer || ask?.because || ask?.decides;
    return ["asked", ask && this.activities.door.isOpen && "bars", hasAnswer && "revealed"].filter(Boolean);
  }

  // The view of a step in a phase, if it has one, and the name under which changes to it are kept.
  viewAt({ place, phase }) {
    const { view, ask, name } = this.lecture.steps[place];
    if (phase === "revealed" && ask.decides) return { cue: `${name}!`, shot: ask.decides };
    return view && { cue: name, shot: view };
  }

  // The views from here on, each once.
  viewsFrom(at) {
    const later = this.lecture.steps.flatMap((_, place) =>
      place < at.place ? [] : this.phasesOf(place).map((phase) => this.viewAt({ place, phase })),
    );
    const views = [this.viewAt(at), ...later].filter(Boolean);
    const isPast = ({ cue }) => at.phase === "revealed" && cue === this.nameOf(at.place) && cue !== views[0].cue;
    return [...new Map(views.filter((view) => !isPast(view)).map((view) => [view.cue, view])).values()];
  }

  step(by) {
    if (this.putAway() || !this.at) return;
    const { place, phase } = this.at;
    const phases = this.phasesOf(place);
    const next = phases[Math.max(0, phases.indexOf(phase)) + by];
    if (next) this.go(place, next);
    else if (this.lecture.steps[place + by]) this.go(place + by, by > 0 ? "asked" : undefined);
  }

  nameOf(place) {
    return this.lecture.steps[place].name;
  }

  // What a rehearsal revealed is not revealed to a room that was opened since.
  phaseLeft(place) {
    const [phase, code] = this.bookmark.memory.phases[this.nameOf(place)] ?? [];
    return code === this.activities.code ? phase : "asked";
  }

  go(place, phase = this.phaseLeft(place), anew = false) {
    const at = { place, phase: this.phasesOf(place).includes(phase) ? phase : "asked" };
    this.at = at;
    if (this.lecture.steps[place].ask) this.remember("phases", this.nameOf(place), [at.phase, this.activities.code]);
    this.projector.canvas?.stepper.stop();
    this.bookmark.isNewStep = false;
    // On a slide, the stage already gets the next view.
    const [view, next] = this.viewsFrom(at);
    if (view && (anew || view.cue !== this.opened?.cue)) {
      this.opened = view;
      const ahead = next && this.bookmark.asLeft(next.cue, next.shot);
      this.wire.glimpse = {};
      this.wire.open({ ...this.bookmark.asLeft(view.cue, view.shot), cue: view.cue, ahead });
    }
    if (!this.bookmark.lesson || !this.viewAt(at)) this.bookmark.write(place, this.lecture.steps[place]);
    this.element.setAttribute("aria-busy", true);
    this.isOverdue = false;
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.isOverdue = true;
      if (!this.isGone()) this.show();
    }, PATIENCE_MS);
    this.show();
  }

  guess(option) {
    const { place } = this.shown;
    if (this.activities.door.isOpen) return;
    this.remember("guesses", this.nameOf(place), option);
    if (this.phasesOf(place).includes("revealed")) this.go(place, "revealed");
    else this.show();
  }

  reset() {
    const { place } = this.shown;
    const { views, guesses } = this.bookmark.memory;
    const name = this.nameOf(place);
    for (const cue of [name, `${name}!`]) delete views[cue];
    delete guesses[name];
    this.activities.reset();
    this.bookmark.save();
    this.go(place, "asked", true);
  }

  heard(answer) {
    if (!this.at) return;
    const { cue, shot } = this.opened ?? {};
    const isSettled = answer.turn?.cue === cue && this.wire.answered && !answer.moving;
    if (cue && isSettled && this.bookmark.asLeft(cue, shot) !== shot)
      this.bookmark.change(cue, { link: linkOf(answer), set: answer.unlinked });
    this.show();
  }

  // The server's latest answer, if it is about the step that is wanted.
  get answer() {
    const { latest } = this.wire;
    return latest?.turn && latest.turn.cue === this.viewAt(this.at)?.cue ? latest : null;
  }

  show() {
    if (!this.at) return;
    const { at, answer, projector } = this;
    const step = this.lecture.steps[at.place];
    const view = this.viewAt(at);
    if (this.shown !== at) {
      if (view && !(answer && this.wire.answered && projector.isReady(answer)) && !this.isOverdue) return;
      this.turn(step, view);
    }
    if (answer) projector.display(answer);
    if (answer && this.wire.answered && !answer.moving)
      this.bookmark.write(at.place, step, step.view ? linkOf(answer) : {});
    this.activities.follow();
    this.showTools();
    projector.fit();
  }

  turn(step, view) {
    const { at, lecture, projector } = this;
    const inked = view?.cue ?? step.name;
    if (inked !== this.inked || !this.shown) {
      projector.clear(step.text, !!view);
      this.pen.show(this.bookmark.memory.ink[inked]);
    }
    Object.assign(this, { shown: at, inked });
    projector.fitted = null;
    write(this.question.because, step.ask?.because);
    this.title.textContent = step.title;
    this.title.hidden = !step.title;
    const count = html("b", {}, `${at.place + 1}/${lecture.steps.length}`);
    this.place.replaceChildren(html("span", {}, this.bookmark.lesson ? step.label : lecture.title), count);
    this.back.disabled = !at.place && at.phase === "asked";
    this.onward.disabled = at.place === lecture.steps.length - 1 && at.phase === this.phasesOf(at.place).at(-1);
    this.element.removeAttribute("aria-busy");
    this.element.scrollTop = 0;
  }

  // The option that is right, once that may be known.
  get rightAnswer() {
    const { ask } = this.lecture.steps[this.shown.place];
    if (this.shown.phase !== "revealed") return null;
    return (ask.decides ? this.projector.picture?.told?.answer : ask.answer) ?? null;
  }

  showQuestion(votes) {
    const { place, phase } = this.shown;
    const state = { votes, showsBars: phase !== "asked", isRevealed: phase === "revealed", answer: this.rightAnswer };
    this.question.show(this.lecture.steps[place].ask, { ...state, guess: this.guessed });
  }

  // Never before a room, to which it could give the answer away.
  get guessed() {
    return this.activities.code ? undefined : this.bookmark.memory.guesses[this.nameOf(this.shown.place)];
  }

  showTools() {
    const { reset, erase, pen } = this.tools;
    const view = this.shown && this.viewAt(this.shown);
    const isChanged = view && this.bookmark.asLeft(view.cue, view.shot) !== view.shot;
    reset.hidden = !(isChanged || this.activities.isUsed || (this.shown && this.guessed !== undefined));
    erase.hidden = !this.pen.strokes.length;
    fill(pen, { "aria-pressed": this.pen.isOn });
  }

  // Whatever covers the lecture goes at a key that would otherwise step or leave.
  putAway() {
    const open = this.element.querySelector("dialog[open]");
    if (!this.blank.hidden) this.blank.hidden = true;
    else if (open) open.close();
    else return false;
    return true;
  }

  press(key) {
    const { pen, bookmark, projector, lecture } = this;
    if (key === "escape") {
      const hasOwnUse = projector.canvas?.scene.pinned || this.element.querySelector(".tray:not([hidden])");
      if (this.putAway()) return true;
      if (pen.isOn) return this.press("d");
      return !hasOwnUse && (slots.exit.leave() ?? true);
    }
    if (!this.shown) return false;
    // The room's darts are the room's to count.
    const { isThrowing } = this.activities;
    if (isThrowing && ["p", ","].includes(key)) return true;
    if (key === "b" || (key === "." && (isThrowing || !projector.canvas?.scene.stepper)))
      this.blank.hidden = this.putAway();
    else if (key === "d") pen.take(!pen.isOn);
    else if (key === "e") pen.become([]);
    else if (key === "f")
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
    else if (key === "r") this.putAway() || this.activities.door.open();
    else if (key === "o")
      this.putAway() ||
        this.overview.open(
          lecture,
          this.at.place,
          (place) => this.go(place, "asked"),
          !bookmark.lesson && bookmark.source,
        );
    else return false;
    this.showTools();
    return true;
  }
}

let current;

export default function ({ data, parentElement, setTriggerValue }) {
  if (current && current.parent !== parentElement) current.isGone();
  const [answer, isNew] = [JSON.parse(data), !parentElement.player];
  parentElement.player ??= new Player(parentElement);
  current = parentElement.player;
  current.wire.fromPage(answer, (request) => setTriggerValue("request", request));
  if (isNew) current.arrive(answer);
}
