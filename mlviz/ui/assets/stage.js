// A lesson's live parts: its words, its canvas, and the controls and presets elsewhere on the page.

import { Address } from "./address.js";
import { Canvas } from "./canvas.js";
import { button, html } from "./dom.js";
import { Presets } from "./presets.js";
import { Settings } from "./settings.js";
import { slots } from "./slot.js";
import { Waiting } from "./waiting.js";
import { Wire } from "./wire.js";

// The server has escaped every word in it.
function write(element, markup = "") {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}

function seat(slot, ...elements) {
  if (slot.firstChild !== elements[0]) slot.replaceChildren(...elements);
}

class Stage {
  wire = new Wire(
    (answer) => this.show(answer),
    () => this.isGone() || this.waiting.update({ isUnheard: true }),
  );
  above = html("div");
  complaints = html("div");
  again = button(() => this.wire.askAgain(), { class: "plain again", hidden: "" }, "Try again");
  below = html("div", { class: "below" });
  waiting = new Waiting();
  listeners = new AbortController();

  constructor(parent) {
    const { signal } = this.listeners;
    this.parent = parent;
    this.address = new Address(this.wire, signal);
    const asNewStep =
      (method) =>
      (...given) => {
        this.address.isNewStep = true;
        this.wire[method](...given);
      };
    // Charts come with a run of the page, which is too slow to follow a hand.
    const hand = {
      set: asNewStep("set"),
      unanswered: (name) => this.wire.unanswered(name),
      isLive: () => !!this.canvas,
    };
    [this.main, this.folded] = [new Settings(hand), new Settings(hand)];
    this.more = html("details", { class: "more" }, html("summary", {}, "More"), this.folded.element);
    this.presets = new Presets(asNewStep("open"), signal);
    parent.classList.add("stage", "empty");
    parent.append(this.above, this.complaints, this.again, this.waiting.element, this.below);
  }

  // Streamlit takes a component off the page without a word.
  isGone() {
    if (this.parent.isConnected) return false;
    this.listeners.abort();
    this.canvas?.close();
    this.wire.close();
    for (const each of [this.main.element, this.more, this.presets.row, this.presets.clicker]) each.remove();
    return true;
  }

  fromPage(answer, rerun) {
    const { latest } = this.wire;
    // Something on the page has changed the view, such as an answer to a question.
    if (answer.answers === latest?.answers && answer.version > latest.version) this.address.isNewStep = true;
    this.wire.fromPage(answer, rerun);
  }

  show(answer) {
    if (this.isGone()) return;
    const { picture, progress, refresh } = answer;
    // The words about charts wait for the page to draw those.
    const isDue = picture && !(refresh && !picture.scene && !picture.fault);
    write(this.complaints, answer.complaints + (picture?.fault ?? ""));
    this.again.hidden = !picture?.passing;
    this.waiting.update(progress);
    if (isDue) this.present(picture, answer);
    if (isDue || !picture) this.parent.classList.toggle("stale", !picture);
    this.offer(answer);
    // The address can wait for the picture, unless the page is about to be asked about it.
    if (refresh) this.address.show();
    else requestAnimationFrame(() => setTimeout(() => this.parent.isConnected && this.address.show()));
  }

  present(picture, answer) {
    this.parent.classList.toggle("failed", !!picture.fault);
    this.parent.classList.remove("empty");
    if (picture.fault) return;
    if (picture.scene && this.canvas?.wouldJump(picture.scene)) return;
    write(this.above, picture.above);
    write(this.below, picture.below);
    if (picture.scene) {
      this.canvas ??= new Canvas(this.wire, this.below);
      this.canvas.update(picture.scene, answer);
    } else this.canvas = this.canvas?.close();
  }

  offer({ controls, stop }) {
    this.main.update(controls.main);
    this.folded.update(controls.folded);
    this.presets.update(controls.stops, this.wire.answered ? stop : (this.presets.stop ?? stop));
    if (controls.lecturing) seat(slots.lecture, this.main.element, this.presets.clicker);
    else {
      seat(slots.sidebar, this.main.element, this.more);
      seat(slots.presets, this.presets.row);
    }
  }
}

let current;

export default function ({ data, parentElement, setTriggerValue }) {
  if (current && current.parent !== parentElement) current.isGone();
  parentElement.stage ??= new Stage(parentElement);
  current = parentElement.stage;
  current.fromPage(JSON.parse(data), (request) => setTriggerValue("request", request));
}
