// The small buttons beside a panel, and the knobs that the first of them opens.

import { button, html, refresh, svg } from "./dom.js";
import { Settings } from "./settings.js";

const ICONS = {
  knobs: "M1 4h14M1 12h14M5 1.500v5M11 9.500v5",
  spread: "M2 14v-2.500M6 14V8.500M10 14V5.500M14 14V2",
  enlarge: "M9.500 2H14v4.500M14 2L9.500 6.500M6.500 14H2V9.500M2 14l4.500-4.500",
  shrink: "M14 7H9V2M9 7l5.500-5.500M2 9h5v5M7 9l-5.500 5.500",
};
const TRAY_WIDTH = 165;

function toolButton(icon, label, onclick) {
  const line = { d: ICONS[icon], fill: "none", stroke: "currentColor", "stroke-width": 1.7, "stroke-linecap": "round" };
  const picture = svg("svg", { class: "glyph", viewBox: "-1 -1 18 18", "aria-hidden": true }, svg("path", line));
  return button(onclick, { "aria-label": label, title: label }, picture);
}

export class Tools {
  strip = html("div", { class: "tools" });
  tray = html("div", { class: "tray", role: "group", "aria-label": "Knobs", hidden: "" });
  opener = toolButton("knobs", "All knobs", () => this.open(this.tray.hidden));
  buttons = html("div");

  constructor(canvas) {
    const { wire } = canvas;
    this.canvas = canvas;
    // Back undoes a spread, which changes every panel.
    const set = (values, moving) => ("spread" in values ? canvas.step(values) : wire.set(values, moving));
    this.settings = new Settings({ set, unanswered: (name) => wire.unconfirmed(name), isLive: () => true });
    this.strip.append(this.buttons, this.opener);
    this.opener.setAttribute("aria-expanded", false);
    this.tray.onclick = ({ target }) => target.matches(".spread") && this.open(false);
  }

  has(element) {
    return this.tray.contains(element) || this.opener.contains(element);
  }

  open(isOpen) {
    if (isOpen !== this.tray.hidden) return;
    if (!isOpen && this.tray.contains(document.activeElement)) this.opener.focus();
    this.tray.hidden = !isOpen;
    this.tray.replaceChildren(isOpen ? this.settings.element : "");
    this.opener.setAttribute("aria-expanded", isOpen);
    if (isOpen) this.update(this.data, this.place);
  }

  update(data, place) {
    Object.assign(this, { data, place });
    const offer = ({ icon, label, pick }) => toolButton(icon, label, () => this.canvas.step(pick));
    const focused = [...this.buttons.children].indexOf(document.activeElement);
    refresh(this.buttons, data.tools, (tools) => tools.map(offer));
    if (focused >= 0) this.buttons.children[focused]?.focus();
    this.strip.style.top = `${place.head}px`;
    this.opener.hidden = !data.knobs.length;
    if (this.opener.hidden) this.open(false);
    if (this.tray.hidden) return;
    // Over the heading, so that the plot stays in view, and never past the canvas's sides.
    const [room, left] = [this.canvas.area.clientWidth, place.x + place.left];
    const width = Math.min(room, TRAY_WIDTH * place.zoom * data.knobs.length);
    const shift = Math.max(-left, Math.min(place.width - width, room - width - left));
    Object.assign(this.tray.style, { width: `${width}px`, left: `${shift}px` });
    this.settings.update(data.knobs);
  }
}
