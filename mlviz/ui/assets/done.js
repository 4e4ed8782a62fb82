// Which lessons are done. It is kept in this browser, and never sent anywhere.

import { html } from "./dom.js";

const PREFIX = "mlviz done ";
const mark = (slug, done) => (done ? localStorage.setItem(PREFIX + slug, "1") : localStorage.removeItem(PREFIX + slug));

export default function ({ data: { slug, answered }, parentElement }) {
  parentElement.drawn?.remove();
  const done = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  if (slug) {
    if (answered) mark(slug, true);
    const box = html("input", { type: "checkbox", onchange: () => mark(slug, box.checked) });
    box.checked = done().includes(slug);
    parentElement.drawn = html("label", { class: "done" }, box, "I have done this lesson");
  } else {
    const cards = done().map((each) => `.st-key-card-${CSS.escape(each)} .card-name::after`);
    parentElement.drawn = html("style", {}, cards.length ? `${cards} { content: " ✓ done"; font-weight: 700; color: var(--ink); }` : "");
  }
  parentElement.append(parentElement.drawn);
}
