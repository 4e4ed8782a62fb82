// Which lessons are done. It is kept in this browser, and never sent anywhere.

import { html, mount } from "./dom.js";
import { lastingStorage as storage } from "./storage.js";

const PREFIX = "mlviz done ";
const TICK = '{ content: " ✓ done"; font-weight: 700; color: var(--ink); }';

const mark = (slug, done) => (done ? storage.setItem(PREFIX + slug, "1") : storage.removeItem(PREFIX + slug));

function tickBox(slug) {
  const box = html("input", { type: "checkbox", onchange: () => mark(slug, box.checked) });
  box.checked = PREFIX + slug in storage;
  return html("label", { class: "done" }, box, "I have done this lesson");
}

function ticksOnCards() {
  const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  const cards = keys.map((key) => `.st-key-card-${CSS.escape(key.slice(PREFIX.length))} .card-name::after`);
  return html("style", {}, cards.length ? `${cards} ${TICK}` : "");
}

export default function ({ data: { slug, answered }, parentElement }) {
  if (!storage) return;
  if (slug && answered) mark(slug, true);
  mount(parentElement, slug ? tickBox(slug) : ticksOnCards());
}
