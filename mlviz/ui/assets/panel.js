// One panel: its heading, its <svg data-panel data-fitted>, and the note over it.

import { chooser, Knob } from "./controls.js";
import { clamp, fill, html, refresh, svg } from "./dom.js";
import { STEPS } from "./drawing.js";
import { listen } from "./gestures.js";
import { dots, drawAxes, drawMark, toPixels } from "./marks.js";
import { Tools } from "./tools.js";

const FOCUS = "#e5398b";
const EDITING_KEYS =
  " Arrow keys move a cursor. Enter adds an example, Delete erases one, M picks one up or puts it down, C changes its class, and a digit chooses the class.";
const PICKING_KEYS = " Arrow keys go from dot to dot, with Shift through every one, and Enter picks it.";

const within = (steps) => clamp(Math.round(steps), 0, STEPS);
const isLabel = (mark) => mark.kind.endsWith("label");

export class Panel {
  constructor(canvas) {
    this.canvas = canvas;
    this.title = html("span", { class: "title" });
    this.knob = new Knob(canvas.wire);
    this.caption = html("span", { class: "caption" });
    this.head = html("div", { class: "head" }, this.title, this.knob.element, this.caption);
    this.examples = svg("g");
    this.hand = svg("g");
    this.axes = svg("g");
    this.labels = svg("g");
    // A nested <svg> clips what runs past the box.
    this.plot = svg("svg", { overflow: "hidden" });
    this.ground = svg("rect", { fill: "transparent" });
    this.svg = svg("svg", {}, this.ground, this.plot, this.axes, this.labels, this.hand);
    this.note = html("div", { class: "note" });
    this.element = html("figure", { class: "panel" }, this.head, this.svg, this.note);
    this.tools = new Tools(canvas);
    this.element.append(this.tools.strip, this.tools.tray);
    canvas.area.append(this.element);
    listen(this);
  }

  update(data, place) {
    Object.assign(this, { data, place });
    this.handles = data.marks.filter((mark) => mark.kind === "handle");
    this.picks = data.marks.flatMap((mark) =>
      (mark.picks ?? []).map((pick, i) => ({ pick, x: mark.points[2 * i], y: mark.points[2 * i + 1] })),
    );
    this.editable = data.marks.some((mark) => mark.kind === "examples") && !!this.canvas.scene.editor;
    const { width, height } = place;
    Object.assign(this.element.style, { left: `${place.x + place.left}px`, top: `${place.y}px`, width: `${width}px` });
    Object.assign(this.head.style, { height: `${place.head}px`, margin: `0 ${(width - place.slot) / 2}px` });
    this.head.classList.toggle("two-lines", place.twoLines);
    const heading = () => [data.chooser ? chooser(data.chooser, this.canvas.wire) : data.title];
    refresh(this.title, data.chooser ?? data.title, heading);
    this.knob.update(data.knob);
    this.caption.textContent = data.caption;
    for (const words of ["title", "caption"]) this[words].classList.toggle("highlighted", data.highlighted === words);
    this.tools.update(data, place);

    for (const element of [this.svg, this.plot, this.ground]) fill(element, { width, height });
    refresh(this.axes, [data.axes, data.box, place], () => drawAxes(place, data));
    const focused = this.plot.contains(document.activeElement) && document.activeElement.textContent;
    const drawn = data.marks.filter((mark) => mark.kind !== "handle" && !isLabel(mark));
    const draw = (mark) => (mark.kind === "examples" ? this.examples : drawMark(place, mark));
    this.plot.replaceChildren(...drawn.map(draw));
    this.labels.replaceChildren(...data.marks.filter(isLabel).map(draw));
    if (focused) [...this.plot.querySelectorAll("[data-pick]")].find((area) => area.textContent === focused)?.focus();
    this.drawHand();
    this.drawNote();
    this.describe();
  }

  describe() {
    const { data, svg: picture } = this;
    const live = this.editable || this.handles.length > 0;
    const picking = this.picks.length ? PICKING_KEYS : "";
    const keys = this.editable ? EDITING_KEYS : live ? " Arrow keys move the marker." : picking;
    const name = [data.title, data.caption].filter(Boolean).join(": ") || this.canvas.scene.description;
    picture.classList.toggle("live", live);
    fill(picture, {
      role: keys ? "application" : picture.querySelector("[data-pick]") ? "group" : "img",
      "aria-label": `${name}.${keys}`,
      tabindex: keys ? 0 : null,
      "data-panel": data.id,
      "data-fitted": data.fitted,
    });
  }

  // The examples come from the editor, so that they follow the hand before the server answers.
  drawExamples() {
    const { editor } = this.canvas;
    if (!this.editable) return;
    refresh(this.examples, [editor.version, this.place], () => {
      const size = clamp(0.36 * Math.sqrt((this.place.width * this.place.height) / editor.points.length), 4.5, 12);
      return editor.classes.map(({ color, glyph }, c) => {
        const own = editor.points.filter((point) => point.c === c).map(({ x, y }) => toPixels(this.place, x, y));
        return dots(this.place, own, { shape: glyph, size, color });
      });
    });
  }

  // Where a handle is now, which may be ahead of the server.
  handleSpot(handle) {
    const { box } = this.data;
    const [x, y] = [handle.x, handle.y].map((drawn, j) => {
      const value = this.canvas.wire.unconfirmed(handle.settings[j]);
      return value === undefined ? drawn : ((value - box[j]) / (box[j + 2] - box[j])) * STEPS;
    });
    return { x, y };
  }

  drawHand() {
    const circle = ({ x, y }, look) =>
      dots(this.place, [toPixels(this.place, x, y)], { shape: "circle", color: FOCUS, ...look });
    const spots = this.handles.map((handle) => this.handleSpot(handle));
    const marks = spots.flatMap((spot) => [circle(spot, { size: 28, opacity: 0.25 }), circle(spot, { size: 13 })]);
    if (this.cursor) marks.push(circle(this.cursor, { size: 22, hollow: true }));
    this.hand.replaceChildren(...marks);
  }

  // The note keeps to the corner that is farthest from the spot, or goes under a small plot.
  drawNote() {
    const { place, data, canvas } = this;
    const [x, y] = (canvas.wire.glimpse[canvas.scene.probe] || canvas.scene.pinned || "").split(",").map(Number);
    const [right, low] = [2 * x < data.box[0] + data.box[2], 2 * y > data.box[1] + data.box[3]];
    const under = place.alone && place.width < 330 * place.zoom && data.fitted > 1;
    const top = under ? place.head + place.height + place.bottom + 2 : place.head + 3;
    this.note.textContent = data.note;
    Object.assign(this.note.style, {
      top: low && !under ? "" : `${top}px`,
      bottom: low && !under ? "3px" : "",
      left: right && !under ? "" : "3px",
      right: right || under ? "3px" : "",
    });
    this.overhang = under && data.note ? this.note.offsetHeight + 4 : 0;
  }

  spotOf(event) {
    const { left, top } = this.ground.getBoundingClientRect();
    return this.shifted({ x: 0, y: STEPS }, event.clientX - left, top - event.clientY);
  }

  // The spot that lies so many pixels right of and above another, as far as the plot goes.
  shifted({ x, y }, right, up) {
    return { x: within(x + (right / this.place.width) * STEPS), y: within(y + (up / this.place.height) * STEPS) };
  }

  // A spot in the panel's own coordinates, with no more digits than a pixel deserves.
  coordinates({ x, y }, limits = null) {
    const { box } = this.data;
    limits ??= box;
    return [x, y].map((step, j) => {
      const span = box[j + 2] - box[j];
      const value = (box[j] + (step / STEPS) * span).toFixed(clamp(3 - Math.floor(Math.log10(span)), 0, 20));
      return String(clamp(Number(value), limits[j], limits[j + 2]));
    });
  }

  // The one of `spots` nearest to `spot`, if it is within `reach` pixels.
  nearest(spots, spot, reach) {
    const [x, y] = toPixels(this.place, spot.x, spot.y);
    let best;
    for (const other of spots) {
      const [otherX, otherY] = toPixels(this.place, other.x, other.y);
      const distance = Math.hypot(otherX - x, otherY - y);
      if (distance <= reach) [best, reach] = [other, distance];
    }
    return best;
  }
}
