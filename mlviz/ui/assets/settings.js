// A control for each kind of setting. Each is built once and then updated, so that it keeps the focus.

import { Slider } from "./controls.js";
import { button, fill, html, refresh } from "./dom.js";

const LONGEST_TEXT = 2000;
let ids = 0;

const option = ([id, name]) => html("option", { value: id }, name);

class Control {
  id = `setting-${++ids}`;
  label = html("label", { for: this.id, id: `${this.id}-label` });
  tip = html("span", { role: "tooltip", id: `${this.id}-help` });
  help = html("span", { class: "help", tabindex: 0 }, html("span", { "aria-hidden": true }, "?"), this.tip);
  head = html("div", { class: "label" }, this.label, this.help);

  // `hand` has the wire's `set` and `unanswered`, and `isLive()`.
  constructor(hand, kind) {
    this.hand = hand;
    this.element = html("div", { class: `control ${kind}` }, this.head);
  }

  use(input) {
    this.input = fill(input, { id: this.id, "aria-describedby": this.tip.id });
    this.element.append(input);
  }

  get value() {
    return this.hand.unanswered(this.data.setting) ?? this.data.value;
  }

  set(value) {
    this.hand.set({ [this.data.setting]: value });
    this.show();
  }

  update(data) {
    this.data = data;
    this.label.textContent = data.label;
    this.tip.textContent = data.help;
    this.help.hidden = !data.help;
    this.show();
  }
}

class Flag extends Control {
  constructor(...given) {
    super(...given);
    this.use(html("input", { type: "checkbox", role: "switch", onchange: () => this.set(this.input.checked) }));
    this.head.prepend(this.input);
  }

  show() {
    this.input.checked = this.value;
  }
}

class Menu extends Control {
  constructor(...given) {
    super(...given);
    this.use(html("select", { onchange: () => this.set(this.input.value) }));
  }

  show() {
    refresh(this.input, this.data.options, (options) => options.map(option));
    if (this.input.value !== this.value) this.input.value = this.value;
  }
}

class Radio extends Control {
  constructor(...given) {
    super(...given);
    this.use(html("div", { role: "radiogroup", "aria-labelledby": this.label.id }));
  }

  show() {
    const choice = ([id, name]) =>
      html("label", {}, html("input", { type: "radio", name: this.id, value: id, onchange: () => this.set(id) }), name);
    refresh(this.input, this.data.options, (options) => options.map(choice));
    for (const each of this.input.querySelectorAll("input")) each.checked = each.value === this.value;
  }
}

class Several extends Control {
  constructor(...given) {
    super(...given);
    this.chosen = html("div", { class: "chosen" });
    this.element.append(this.chosen);
    this.use(html("select", { onchange: () => this.set([...this.value, this.input.value]) }));
  }

  show() {
    const { value } = this;
    const { options, least, most } = this.data;
    const names = Object.fromEntries(options);
    const fewest = value.length <= least ? `At least ${least} must stay. Add another first.` : null;
    const remove = (id) => {
      this.set(value.filter((other) => other !== id));
      this.input.focus();
    };
    const look = (id) => ({ "aria-label": `Remove ${names[id]}`, disabled: fewest && "", title: fewest });
    refresh(this.chosen, value, () => value.map((id) => button(() => remove(id), look(id), names[id])));
    const rest = value.length < most ? options.filter(([id]) => !value.includes(id)) : [];
    const prompt = rest.length ? "Add one…" : "Remove one to add another";
    refresh(this.input, rest, () => [["", prompt], ...rest].map(option));
    this.input.value = "";
  }
}

class Field extends Control {
  constructor(hand, kind) {
    super(hand, kind);
    this.use(html("input", { type: kind, maxlength: LONGEST_TEXT, autocomplete: "off" }));
    this.input.oninput = () => {
      this.isTyping = true;
    };
    this.input.onchange = this.input.onblur = () => {
      if (!this.isTyping) return;
      this.isTyping = false;
      this.set(this.input.value);
    };
  }

  show() {
    const { min, max, step } = this.data;
    fill(this.input, { min, max, step });
    if (!this.isTyping) this.input.value = this.value;
  }
}

class Range extends Slider {
  constructor(hand) {
    super({ set: hand.set, unconfirmed: hand.unanswered });
    this.isLive = hand.isLive;
    this.element = this.input;
  }

  describe(value) {
    this.output.textContent = Number.isInteger(Number(value)) ? Number(value).toLocaleString("en") : value;
  }
}

class Scale extends Control {
  constructor(...given) {
    super(...given);
    this.range = new Range(this.hand);
    this.use(this.range.input);
    this.head.append(this.range.output);
    this.spread = button(() => this.hand.set(this.data.spread), { class: "spread" }, "Spread");
  }

  show() {
    if (this.data.spread && !this.spread.isConnected) this.element.append(this.spread);
    else if (!this.data.spread) this.spread.remove();
    fill(this.spread, { "aria-label": `Spread ${this.data.label} across the panels` });
    this.range.update(this.data);
  }
}

const KINDS = { flag: Flag, menu: Menu, radio: Radio, several: Several, number: Field, text: Field, slider: Scale };

export class Settings {
  controls = new Map();
  element = html("div", { class: "settings" });

  constructor(hand) {
    this.hand = hand;
  }

  update(all) {
    const kept = new Map();
    for (const data of all) {
      const key = `${data.setting} ${data.kind}`;
      kept.set(key, this.controls.get(key) ?? new KINDS[data.kind](this.hand, data.kind));
      kept.get(key).update(data);
    }
    for (const [key, { element }] of this.controls) if (!kept.has(key)) element.remove();
    for (const [i, { element }] of [...kept.values()].entries()) {
      if (this.element.children[i] !== element) this.element.insertBefore(element, this.element.children[i]);
    }
    this.controls = kept;
  }
}
