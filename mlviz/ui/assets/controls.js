// Controls that answer while they slide: a learner's knob, a panel's chooser, and the stepper.

import { button, clamp, fill, html, svg } from "./dom.js";

// The place in `values` of the one nearest to `value`.
const placeOf = (values, value) =>
  values.reduce((best, other, i) => (Math.abs(other - value) < Math.abs(values[best] - value) ? i : best), 0);

export function chooser({ setting, value, label, options }, wire) {
  const select = html("select", { "aria-label": label, onchange: () => wire.set({ [setting]: select.value }) });
  select.append(...options.map(([id, name]) => html("option", { value: id }, name)));
  select.value = value;
  return select;
}

export class Slider {
  // Whether the picture follows while it is held.
  isLive = () => true;

  constructor(wire) {
    this.wire = wire;
    this.input = html("input", { type: "range", min: 0 });
    this.input.addEventListener("pointerdown", () => {
      this.isHeld = true;
    });
    this.input.oninput = () => {
      const place = Number(this.input.value);
      this.isUnsettled = this.isHeld;
      if (this.isHeld && !this.isLive()) this.describe(this.data.values[place]);
      else this.go(place, !!this.isHeld);
    };
    // Let go where it started, it fires no change.
    for (const type of ["change", "pointerup", "pointercancel"]) this.input.addEventListener(type, () => this.letGo());
    this.output = html("output", { "aria-live": "off" });
  }

  get value() {
    return this.wire.unconfirmed(this.data.setting) ?? this.data.value;
  }

  get place() {
    return placeOf(this.data.values, this.value);
  }

  letGo() {
    const { isUnsettled } = this;
    this.isHeld = this.isUnsettled = false;
    if (isUnsettled && this.data) this.go(Number(this.input.value), false);
  }

  go(place, moving) {
    this.wire.set({ [this.data.setting]: String(this.data.values[place]) }, moving);
    this.update(this.data);
  }

  update(data) {
    // Its stops must not shift under the hand.
    this.data = data && this.isUnsettled && this.data ? { ...data, values: this.data.values } : data;
    this.element.style.display = data ? "" : "none";
    if (!data) return;
    fill(this.input, { max: this.data.values.length - 1, "aria-label": data.label, "aria-valuetext": this.value });
    if (!this.isUnsettled) this.input.value = this.place;
    this.describe(this.isUnsettled ? this.data.values[this.input.value] : this.value);
  }
}

export class Knob extends Slider {
  constructor(wire) {
    super(wire);
    this.name = html("span");
    this.element = html("span", { class: "knob" }, this.name, this.input, this.output);
  }

  describe(value) {
    this.name.textContent = this.data.label;
    this.element.title = this.data.help;
    this.output.textContent = value;
  }
}

const ICONS = {
  Back: "M3 2h2v12H3zM14 2v12L6 8z",
  Forward: "M11 2h2v12h-2zM2 2v12l8-6z",
  Play: "M4 1.500v13L14 8z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
};

function iconButton(name, key, onclick) {
  const shape = svg("path", { d: ICONS[name], fill: "currentColor" });
  const icon = svg("svg", { class: "glyph", viewBox: "-1 -1 18 18" }, shape);
  return button(onclick, { "aria-label": name, title: `${name} (${key})` }, icon);
}

export class Stepper extends Slider {
  constructor(wire) {
    super(wire);
    const back = iconButton("Back", ",", () => this.step(-1));
    const forward = iconButton("Forward", ".", () => this.step(1));
    this.playButton = iconButton("Play", "P", () => this.toggle());
    this.input.onpointerdown = () => this.pause();
    this.element = html("div", { class: "group stepper", role: "group", "aria-label": "Steps" });
    this.element.append(back, this.playButton, forward, this.input, this.output);
  }

  get last() {
    return this.data.values.length - 1;
  }

  stop() {
    this.playing = clearInterval(this.playing);
  }

  pause() {
    if (this.playing && this.data) this.step(0);
  }

  step(by) {
    this.stop();
    this.go(clamp(this.place + by, 0, this.last), false);
  }

  toggle() {
    if (this.playing) return this.pause();
    this.playing = setInterval(() => {
      if (!this.data || !this.element.isConnected) this.stop();
      // Playing waits for the server, so that no step is skipped.
      else if (this.wire.idle) this.place + 1 >= this.last ? this.step(1) : this.go(this.place + 1, true);
    }, this.data.seconds * 1000);
    this.go(this.place === this.last ? 0 : this.place + 1, true);
  }

  describe() {
    this.input.style.flexBasis = `${Math.min(16, 1 + this.data.values.length)}em`;
    const action = this.playing ? "Pause" : "Play";
    this.playButton.setAttribute("aria-label", action);
    this.playButton.querySelector("path").setAttribute("d", ICONS[action]);
    this.output.textContent = this.data.caption;
  }
}
