// A lesson's live parts: its words, its canvas, its controls and its presets. A page, a lecture and a notebook each place them.

import { Canvas } from "./canvas.js";
import { button, html, write } from "./dom.js";
import { Presets } from "./presets.js";
import { Settings } from "./settings.js";
import { Waiting } from "./waiting.js";
import { Wire } from "./wire.js";

export class Stage {
  above = html("div");
  complaints = html("div");
  again = button(() => this.wire.askAgain(), { class: "plain again", hidden: "" }, "Try again");
  below = html("div", { class: "below" });
  waiting = new Waiting();
  listeners = new AbortController();

  // `keys` is where the canvas listens for its shortcuts. `dial` is the wire's.
  constructor(parent, keys, dial) {
    Object.assign(this, { parent, keys });
    this.wire = new Wire(
      (answer) => this.isGone() || this.show(answer),
      () => this.isGone() || this.waiting.update({ isUnheard: true }),
      dial,
    );
    const asNewStep =
      (method) =>
      (...given) => {
        this.onNewStep?.();
        this.wire[method](...given);
      };
    // Charts come with a run of the page, which is too slow to follow a hand.
    const hand = {
      set: asNewStep("set"),
      unanswered: (name) => this.wire.unanswered(name),
      isLive: () => !!this.canvas,
    };
    this.step = hand.set;
    this.open = asNewStep("open");
    [this.main, this.folded] = [new Settings(hand), new Settings(hand)];
    this.more = html("details", { class: "more" }, html("summary", {}, "More"), this.folded.element);
    this.presets = new Presets(this.open);
    parent.classList.add("stage", "empty");
    parent.append(this.above, this.complaints, this.again, this.waiting.element, this.below);
  }

  isGone() {
    return this.listeners.signal.aborted;
  }

  close() {
    this.listeners.abort();
    this.canvas?.close();
    this.wire.close();
    for (const each of [this.main.element, this.more, this.presets.row]) each.remove();
  }

  show(answer) {
    const { picture, progress, refresh } = answer;
    // The words about charts wait for the page to draw those.
    const isDue = picture && !(refresh && !picture.scene && !picture.charts && !picture.fault);
    write(this.complaints, answer.complaints + (picture?.fault ?? ""));
    this.again.hidden = !picture?.passing;
    this.waiting.update(progress);
    if (isDue) this.present(picture, answer);
    if (isDue || !picture) this.parent.classList.toggle("stale", !picture);
    this.offer(answer);
  }

  present(picture, answer) {
    this.parent.classList.toggle("failed", !!picture.fault);
    this.parent.classList.remove("empty");
    if (picture.fault) return;
    if (picture.scene && this.canvas?.wouldJump(picture.scene)) return;
    write(this.above, picture.above);
    write(this.below, picture.below);
    if (picture.scene) {
      this.canvas ??= new Canvas(this);
      this.canvas.update(picture.scene, answer, this.isUnfitted);
    } else this.canvas = this.canvas?.close();
  }

  offer({ controls }) {
    this.main.update(controls.main);
    this.folded.update(controls.folded);
    this.presets.update(controls.stops);
  }
}
