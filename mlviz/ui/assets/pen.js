// Marks up the screen. Strokes are in thousandths of the window, and stay with their step.

import { svg } from "./dom.js";

export class Pen {
  path = svg("path", { "vector-effect": "non-scaling-stroke" });
  element = svg(
    "svg",
    { class: "pen", viewBox: "0 0 1000 1000", preserveAspectRatio: "none", "aria-hidden": true },
    this.path,
  );
  strokes = [];

  // `changed(strokes)` is told when one ends.
  constructor(changed) {
    this.changed = changed;
    const spot = ({ clientX, clientY }) =>
      [clientX / innerWidth, clientY / innerHeight].map((share) => (1000 * share).toFixed(1)).join(" ");
    this.element.onpointerdown = (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.show([...this.strokes, `M${spot(event)}l0 0`]);
      this.isDown = true;
    };
    this.element.onpointermove = (event) => {
      if (!this.isDown) return;
      this.strokes.push(`${this.strokes.pop()}L${spot(event)}`);
      this.path.setAttribute("d", this.strokes.join(""));
    };
    this.element.onpointerup = this.element.onpointercancel = () => this.isDown && this.become(this.strokes);
  }

  get isOn() {
    return this.element.classList.contains("on");
  }

  take(isOn) {
    this.element.classList.toggle("on", isOn);
  }

  show(strokes = []) {
    Object.assign(this, { strokes, isDown: false });
    this.path.setAttribute("d", strokes.join(""));
  }

  become(strokes) {
    this.show(strokes);
    this.changed(strokes);
  }
}
