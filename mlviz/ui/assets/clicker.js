// Lecture mode's keys. A presenter's clicker sends Page Up and Page Down, or the arrows.

import { clamp, html } from "./dom.js";

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_ARROWS = "input, select, textarea, [role=slider], [role=application], [role=listbox]";
let current;

addEventListener("keydown", (event) => {
  if (!current?.parentElement.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && !event.target.closest?.("[aria-expanded=true]")) return current.go("out");
  if (!STEPS[event.key] || (event.key.startsWith("Arrow") && event.target.closest?.(TAKES_ARROWS))) return;
  event.preventDefault();
  event.stopPropagation();
  current.step(STEPS[event.key]);
}, { capture: true });

export default function ({ data: { labels, stop }, parentElement, setTriggerValue }) {
  const go = (where) => setTriggerValue("go", where);
  // Counts on from the last press, for the server may not have answered it yet.
  const step = (by) => go((stop = clamp(stop + by, 0, labels.length - 1)));
  const button = (label, text, onclick) => html("button", { type: "button", class: "plain", "aria-label": label, onclick }, text);
  current = { parentElement, go, step };
  parentElement.bar?.remove();
  parentElement.bar = html("div", { class: "clicker" },
    html("span", { role: "status" }, `${labels[stop]} · ${stop + 1}/${labels.length}`),
    button("Previous view", "←", () => step(-1)),
    button("Next view", "→", () => step(1)),
    button("Leave lecture mode", "Leave", () => go("out")));
  parentElement.append(parentElement.bar);
}
