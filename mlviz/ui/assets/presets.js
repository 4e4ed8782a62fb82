// The lesson's presets, as a row of buttons.

import { button, html, refresh } from "./dom.js";

export class Presets {
  row = html("div", { class: "presets" });

  constructor(open) {
    this.open = open;
  }

  update(labels) {
    const preset = (label, i) => button(() => this.open({ stop: i + 1 }), { class: "plain" }, label);
    refresh(this.row, labels, () => [
      html("b", {}, "Try this"),
      ...labels.slice(1).map(preset),
      button(() => this.open({ over: true }), { class: "plain quiet" }, "Start over"),
    ]);
  }
}
