// The card that leads a student: beside the picture or, on a phone, under it.

import { html, write } from "./dom.js";
import { led } from "./slot.js";

const PHONE = matchMedia("(max-width: 768px)");

export const markup = (tag, attributes, words) => write(html(tag, attributes), words);

export class Card {
  head = html("div", { class: "card-head" });
  words = html("div", { class: "card-words", "aria-live": "polite" });
  controls = html("div", { class: "card-controls" });
  task = html("div", { class: "card-task", role: "status" });
  foot = html("div", { class: "card-foot" });
  body = html("div", { class: "card-body" }, this.words, this.task, this.controls);
  element = html("section", { class: "guide", "aria-label": "Guide" }, this.head, this.body, this.foot);

  constructor(parent) {
    parent.append(this.element);
    led.card = this;
    new ResizeObserver(() => requestAnimationFrame(() => this.claimRoom())).observe(this.element);
  }

  // The stage may have been mounted first.
  catchUp() {
    if (led.stage?.parent.isConnected) led.stage.show(led.stage.wire.latest);
  }

  // Never under the hand, so that the picture holds still.
  claimRoom() {
    if (!this.element.isConnected) return;
    const height = PHONE.matches ? this.element.offsetHeight : 0;
    if (height === this.height || led.stage?.canvas?.element.matches(":active")) return;
    this.height = height;
    document.documentElement.style.setProperty("--card-height", `${height}px`);
    led.stage?.canvas?.draw();
  }
}
