// The editable examples, their history and their toolbar. Every panel draws the same examples.

import { button, glyph, html, refresh } from "./dom.js";
import { decode, encode } from "./drawing.js";

const HISTORY = 200;
const DATA_SETS = 50;
const HISTORIES = new Map();
const TOOLS = {
  add: ["Add", "Click to add an example; drag one to move it"],
  spray: ["Spray", "Hold to add many examples"],
  paint: ["Relabel", "Give examples the chosen class (or Shift-click)"],
  erase: ["Erase", "Remove examples (or right-click)"],
  why: ["Why?", "Tap a spot to see each learner's reason"],
};

const group = (name) => html("div", { class: "group", role: "group", "aria-label": name });

export class Editor {
  points = [];
  classes = [];
  past = [];
  future = [];
  version = 0;
  tool = "add";
  chosen = 0;

  constructor(canvas) {
    this.canvas = canvas;
    this.groups = ["Class to draw", "Tool", "History"].map(group);
  }

  // Follows the server, unless the hand is ahead of it.
  update(data) {
    this.data = data;
    this.classes = data?.classes ?? [];
    if (this.chosen >= this.classes.length) this.chosen = 0;
    if (data) {
      // Kept, since a gesture can outlast the scene that it began in.
      this.setting = data.setting;
      const text = this.canvas.wire.unconfirmed(data.setting) ?? data.value;
      const subject = `${location.pathname} ${data.subject}`;
      if (subject !== this.subject || text !== this.text) this.replace(subject, text);
      if (data.base !== this.base || text !== this.text) this.load(data.base, text);
    }
    this.drawToolbar();
  }

  // A preset or another data set took the drawing's place. Undo brings it back, on its own data.
  replace(subject, text) {
    if (this.subject) HISTORIES.set(this.subject, this.text ? [...this.past, this.text] : this.past);
    if (HISTORIES.size > DATA_SETS) HISTORIES.delete(HISTORIES.keys().next().value);
    [this.subject, this.past, this.future] = [subject, HISTORIES.get(subject) ?? [], []];
    while (this.past.length && this.past.at(-1) === text) this.past.pop();
  }

  load(base, text) {
    Object.assign(this, { base, text, points: decode(base, text, this.data.width) });
    this.version++;
  }

  // Shows the points as they now are, and tells the server. One gesture is one step to undo.
  changed(moving) {
    if (!this.open) [this.past, this.future] = [[...this.past.slice(-HISTORY), this.text], []];
    Object.assign(this, { open: true, unsettled: moving, text: encode(this.base, this.points, this.data.width) });
    this.version++;
    this.send(moving);
  }

  send(moving) {
    this.canvas.wire.set({ [this.setting]: this.text }, moving);
    for (const panel of this.canvas.panels) panel.drawExamples();
    this.drawToolbar();
  }

  settle() {
    if (this.unsettled) this.send(false);
    this.open = this.unsettled = false;
  }

  add(spot, moving = true) {
    return this.swap(null, { ...spot, c: this.chosen }, moving);
  }

  move(point, { x, y }, moving = true) {
    return this.swap(point, { x, y, c: point.c }, moving);
  }

  paint(point, moving = true) {
    if (point.c !== this.chosen) this.swap(point, { x: point.x, y: point.y, c: this.chosen }, moving);
  }

  erase(point, moving = true) {
    this.swap(point, null, moving);
  }

  swap(old, fresh, moving) {
    this.points = [...this.points.filter((point) => point !== old), ...(fresh ? [fresh] : [])];
    this.changed(moving);
    return fresh;
  }

  clear() {
    this.points = [];
    this.changed(false);
    this.settle();
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.text);
    this.load(this.base, from.pop());
    this.send(false);
  }

  // A change by someone else. It goes through the history too, so that Undo takes back only one's own.
  amend(change) {
    [this.past, this.future] = [this.past.map(change), this.future.map(change)];
    this.load(this.base, change(this.text));
    this.send(false);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  choose(choice) {
    Object.assign(this, choice);
    if (this.tool !== "why") this.canvas.unpin();
    this.drawToolbar();
  }

  drawToolbar() {
    const [classes, tools, history] = this.groups;
    const useless = { why: !this.canvas.scene?.probe, paint: this.data?.classes.length < 2 };
    const offered = this.data && Object.keys(TOOLS).filter((tool) => !useless[tool]);
    const classButton = (style, chosen) =>
      button(() => this.choose({ chosen }), { title: "Draw this class" }, glyph(style), style.label);
    const toolButton = (tool) => button(() => this.choose({ tool }), { title: TOOLS[tool][1] }, TOOLS[tool][0]);
    refresh(classes, this.data?.classes, (all) => all.map(classButton));
    refresh(tools, offered, (all) => all.map(toolButton));
    refresh(history, !!this.data, () => [
      button(() => this.undo(), { title: "Ctrl+Z" }, "Undo"),
      button(() => this.redo(), { title: "Ctrl+Shift+Z" }, "Redo"),
      button(() => this.clear(), { title: "Remove every example" }, "Clear"),
    ]);
    for (const [c, each] of [...classes.children].entries()) each.setAttribute("aria-pressed", c === this.chosen);
    for (const [i, each] of [...tools.children].entries()) each.setAttribute("aria-pressed", offered[i] === this.tool);
    const needed = [this.past, this.future, this.points];
    for (const [i, each] of [...history.children].entries()) each.disabled = !needed[i].length;
  }
}
