// The lesson's presets: a row of buttons or, in a lecture, the stops of a presenter's clicker.

import { button, clamp, html, refresh } from "./dom.js";
import { slots } from "./slot.js";

// A clicker sends Page Up and Page Down, or the arrows.
const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_ARROWS = "input, select, textarea, [role=application]";

export class Presets {
  row = html("div", { class: "presets" });
  place = html("span", { role: "status" });
  clicker = html(
    "div",
    { class: "clicker" },
    this.place,
    button(() => this.step(-1), { class: "plain", "aria-label": "Previous view" }, "←"),
    button(() => this.step(1), { class: "plain", "aria-label": "Next view" }, "→"),
    button(() => slots.lecture.leave(), { class: "plain", "aria-label": "Leave lecture mode" }, "Leave"),
  );

  constructor(open, signal) {
    this.open = open;
    addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
  }

  // `stop` is left out while the server has yet to answer a press, so that the next counts on from it.
  update(labels, stop = this.stop) {
    Object.assign(this, { labels, stop });
    this.place.textContent = `${labels[stop]} · ${stop + 1}/${labels.length}`;
    const preset = (label, i) => button(() => this.open({ stop: i + 1 }), { class: "plain" }, label);
    refresh(this.row, labels, () => [
      html("b", {}, "Try this"),
      ...labels.slice(1).map(preset),
      button(() => this.open({ over: true }), { class: "plain quiet" }, "Start over"),
    ]);
  }

  step(by) {
    this.update(this.labels, clamp(this.stop + by, 0, this.labels.length - 1));
    this.open({ stop: this.stop });
  }

  onKey(event) {
    if (!this.clicker.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return slots.lecture.leave();
    if (!STEPS[event.key] || (event.key.startsWith("Arrow") && event.target.closest?.(TAKES_ARROWS))) return;
    event.preventDefault();
    event.stopPropagation();
    this.step(STEPS[event.key]);
  }
}
