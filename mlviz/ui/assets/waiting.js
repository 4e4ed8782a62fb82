// Says that a picture is on its way, and how far it has come.

import { fill, html } from "./dom.js";

function wordsFor({ share, ahead, isUnheard }) {
  if (isUnheard) return "Waiting for the server…";
  if (ahead === 0) return "The server is busy. You are next.";
  if (ahead) return `The server is busy. ${ahead} ahead of you.`;
  return typeof share === "number" ? `Computing: ${Math.round(100 * share)}%` : "Computing…";
}

export class Waiting {
  words = html("span");
  bar = html("progress", { "aria-label": "Progress" });
  element = html("div", { class: "waiting", hidden: "" }, this.words, this.bar);

  update(progress) {
    this.element.hidden = !progress;
    if (!progress) return;
    this.words.textContent = wordsFor(progress);
    fill(this.bar, { value: progress.share });
  }
}
