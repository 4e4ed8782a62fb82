// Which lessons are done. It is kept in this browser, and never sent anywhere.

import { html, mount } from "./dom.js";
import { lastingStorage as storage } from "./storage.js";

const PREFIX = "mlviz done ";
const TICK = (words) => `{ content: "${words}"; font-weight: 700; color: var(--ink); white-space: pre; }`;
const ticks = html("style");

export function markDone(slug, done = true) {
  if (done) storage?.setItem(PREFIX + slug, "1");
  else storage?.removeItem(PREFIX + slug);
}

function showTicks() {
  const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  const slugs = keys.map((key) => CSS.escape(key.slice(PREFIX.length)));
  const cards = slugs.map((slug) => `.st-key-card-${slug} .card-name::after`);
  const stops = slugs.map((slug) => `.st-key-first-path a:is([href="${slug}"], [href^="${slug}?"]) p::after`);
  ticks.textContent = slugs.length ? `${cards} ${TICK(" ✓ done")} ${stops} ${TICK(" ✓")}` : "";
}

function tickBox(slug) {
  const onchange = () => {
    markDone(slug, box.checked);
    showTicks();
  };
  const box = html("input", { type: "checkbox", onchange });
  box.checked = PREFIX + slug in storage;
  return html("label", { class: "done" }, box, "I have done this lesson");
}

export default function ({ data: { slug, answered }, parentElement }) {
  if (!storage) return;
  if (slug && answered) markDone(slug);
  showTicks();
  mount(parentElement, html("div", {}, ticks, slug ? tickBox(slug) : ""));
}
