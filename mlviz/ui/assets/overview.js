// All the steps of a lecture, to jump to.

import { button, html } from "./dom.js";
import { NAMES } from "./entries.js";
import { reporting, saved } from "./post.js";

const KEYS = [
  ["→ ←", "Next and back, as Page Down and Up"],
  ["O", "These steps"],
  ["D", "Pen"],
  ["E", "Wipe off the pen's marks"],
  ["B", "Blank screen"],
  ["F", "Full screen"],
  ["R", "Room"],
];

function kindOf({ ask, room, view }) {
  if (ask) return "Question";
  return NAMES[room] ?? (view ? "View" : "Slide");
}

export function sheet(name) {
  const dialog = html("dialog", { class: "sheet", "aria-label": name });
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  return dialog;
}

export const closer = (dialog) => button(() => dialog.close(), { class: "plain" }, "Back to the lecture");

export class Overview {
  element = sheet("Steps");

  // `source` is what the server knows the lecture by, if it can be saved.
  open({ title, id, steps }, current, go, source) {
    const jump = (place) => () => {
      this.element.close();
      go(place);
    };
    const entry = (step, place) =>
      button(
        jump(place),
        { "aria-current": place === current ? "step" : null, autofocus: place === current ? "" : null },
        html("small", {}, `${place + 1} · ${kindOf(step)}`),
        html("span", {}, step.label),
      );
    const status = html("span", { role: "status" });
    const save = () =>
      reporting(status, "Computing every view…", () => saved("lectures/handout", source, `${id || "lecture"}.html`));
    const saver = source ? button(save, { class: "plain" }, "Download as one page") : "";
    const key = ([name, does]) => html("span", {}, html("kbd", {}, name), does);
    this.element.replaceChildren(
      html(
        "div",
        {},
        html("header", {}, html("h2", {}, title), status, saver, closer(this.element)),
        html("div", { class: "steps" }, ...steps.map(entry)),
        html("p", { class: "keys" }, ...KEYS.map(key)),
      ),
    );
    this.element.showModal();
  }
}
