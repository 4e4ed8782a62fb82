// The card of a tour or a challenge.

import { Card, markup } from "./card.js";
import { button, html, refresh, turnPage } from "./dom.js";
import { markDone } from "./done.js";

const STEPS = { PageDown: 1, PageUp: -1 };

class Guide extends Card {
  constructor(parent) {
    super(parent);
    this.onKey = (event) => {
      if (!this.element.isConnected) return removeEventListener("keydown", this.onKey);
      if (!STEPS[event.key] || !this.card?.number) return;
      event.preventDefault();
      this.turn(STEPS[event.key]);
    };
    addEventListener("keydown", this.onKey);
  }

  go(link) {
    this.stage.open({ link });
  }

  // It counts on from a step that is still on its way.
  turn(by) {
    const number = (this.stage.wire.answered ? this.card.number : this.asked) + by;
    if (number < 1 || number > this.card.of) return;
    this.asked = number;
    this.go({ tour: String(number) });
  }

  show(stage, { card, picture, link }) {
    if (!card) return false;
    const place = JSON.stringify(card);
    if (place !== this.place) {
      [this.place, this.told] = [place, null];
      this.body.scrollTop = 0;
      stage.canvas?.editor.choose({ tool: "add", chosen: 0 });
      stage.canvas?.stepper.pause();
    }
    if (stage.wire.answered) this.asked = card.number;
    Object.assign(this, { stage, card, told: picture?.told ?? this.told });
    this.element.classList.toggle("touring", !!card.number);
    if (card.number && card.number === card.of) markDone(this.lesson.slug);
    const again = card.number ? { tour: link.tour } : { challenge: link.challenge };
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    refresh(this.head, card, () => this.heading());
    refresh(this.words, [card, this.told?.words], () => this.sentences());
    refresh(this.task, [card, this.told?.task, this.told?.reached, this.told?.strayed], () => this.doing(again));
    refresh(this.foot, [card, this.isOpen], () => this.ways(again));
    if (focused && !focused.isConnected) this.foot.querySelector(".onward")?.focus({ preventScroll: true });
    return true;
  }

  // Whether the step still waits for the student.
  get isOpen() {
    return !!(this.card.ask || (this.told?.task && !this.told.reached));
  }

  heading() {
    const { number, of } = this.card;
    const leave = button(() => this.stage.open({ leave: true }), { class: "quiet" }, "Explore freely");
    if (!number) return [html("b", {}, "Challenge"), leave];
    const dot = (_, i) => {
      const look = { "aria-label": `Step ${i + 1}`, "aria-current": i + 1 === number ? "step" : null };
      return button(() => this.go({ tour: String(i + 1) }), look);
    };
    const dots = html("div", { class: "dots" }, ...Array.from({ length: of }, dot));
    return [html("b", {}, `${number} of ${of}`), dots, leave];
  }

  sentences() {
    const { card, told } = this;
    const parts = [];
    if (card.prompt) parts.push(html("p", {}, card.prompt));
    if (card.said && told?.answer) {
      const verdict = card.said === told.answer ? "✓ Right." : `✗ You said “${card.said}”.`;
      parts.push(html("p", { class: "verdict" }, `${verdict} The experiment says “${told.answer}”.`));
    }
    const last = card.number && card.number === card.of && !told?.strayed;
    if (told?.words) parts.push(markup("p", {}, (last ? "<b>Remember.</b> " : "") + told.words));
    return parts;
  }

  doing(again) {
    const { card, told } = this;
    const parts = [];
    if (card.ask && told && !told.strayed) {
      const option = (words, i) => button(() => this.go({ ...again, said: String(i + 1) }), {}, words);
      const options = html("div", { class: "options" }, ...card.options.map(option));
      parts.push(html("div", { class: "box" }, html("p", {}, html("b", {}, "Predict. "), card.ask), options));
    }
    if (told?.reached) parts.push(markup("p", { class: "box reached" }, `<b>✓ Done.</b> ${told.task}`));
    else if (told?.task) parts.push(markup("p", { class: "box" }, `<b>Try it.</b> ${told.task}`));
    else if (card.hint) parts.push(html("details", {}, html("summary", {}, "Not there yet. A hint?"), card.hint));
    if (told?.strayed && card.number) parts.push(button(() => this.go(again), {}, "Reset this step"));
    return parts;
  }

  ways(again) {
    const { number, of, challenge } = this.card;
    const link = ({ slug, label }) =>
      html("a", { href: new URL(`${slug}?tour=1`, location.href), onclick: turnPage }, `${label} →`);
    const onward = html("div", { class: "lessons" }, ...this.lesson.onward.map(link));
    if (!number) return [button(() => this.go(again), {}, "Start again"), onward];
    const back = button(() => this.turn(-1), { disabled: number === 1 ? "" : null }, "Back");
    if (number < of)
      return [back, button(() => this.turn(1), { class: this.isOpen ? "onward" : "onward primary" }, "Next")];
    return [back, button(() => this.go({ challenge }), { class: "onward primary" }, "Try the challenge"), onward];
  }
}

export default function ({ data, parentElement }) {
  parentElement.card ??= new Guide(parentElement);
  parentElement.card.lesson = data;
  parentElement.card.catchUp();
}
