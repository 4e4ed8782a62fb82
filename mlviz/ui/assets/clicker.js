// Lecture mode's keys. A presenter's clicker sends Page Up and Page Down, or the arrows.

import { button, clamp, html, mount } from "./dom.js";

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_ARROWS = "input, select, textarea, [role=slider], [role=application], [role=listbox]";
let current;

function onKey(event) {
  if (!current?.parentElement.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && !event.target.closest?.("[aria-expanded=true]")) return current.go("out");
  if (!STEPS[event.key] || (event.key.startsWith("Arrow") && event.target.closest?.(TAKES_ARROWS))) return;
  event.preventDefault();
  event.stopPropagation();
  current.step(STEPS[event.key]);
}

addEventListener("keydown", onKey, { capture: true });

export default function ({ data: { labels, stop }, parentElement, setTriggerValue }) {
  const go = (where) => setTriggerValue("go", where);
  // Counts on from the last press, for the server may not have answered it yet.
  const step = (by) => {
    stop = clamp(stop + by, 0, labels.length - 1);
    go(stop);
  };
  current = { parentElement, go, step };
  const parts = [
    html("span", { role: "status" }, `${labels[stop]} · ${stop + 1}/${labels.length}`),
    button(() => step(-1), { class: "plain", "aria-label": "Previous view" }, "←"),
    button(() => step(1), { class: "plain", "aria-label": "Next view" }, "→"),
    button(() => go("out"), { class: "plain", "aria-label": "Leave lecture mode" }, "Leave"),
  ];
  mount(parentElement, html("div", { class: "clicker" }, ...parts));
}
