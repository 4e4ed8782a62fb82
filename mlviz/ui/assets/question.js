// A question on the projector: its options, the count of answers, the bars, and what is right.

import { button, counted, html, letter, refresh } from "./dom.js";

export class Question {
  prompt = html("p", { class: "prompt" });
  options = html("div", { class: "options" });
  count = html("p", { class: "count", role: "status" });
  because = html("div", { class: "slide" });
  element = html("div", { class: "asked" }, this.prompt, this.options, this.count, this.because);

  constructor(guess) {
    this.guess = guess;
  }

  // `votes` is there if a room was asked, `answer` once it is revealed, and `guess` if one was made here.
  show(ask, { votes, showsBars, isRevealed, answer, guess }) {
    this.element.hidden = !ask;
    if (!ask) return;
    const total = votes?.reduce((sum, each) => sum + each, 0);
    const option = (words, place) =>
      button(
        () => this.guess(place),
        {},
        html("b", {}, letter(place)),
        html("span", {}, words),
        html("output", { "aria-live": "off" }),
      );
    this.prompt.textContent = ask.prompt;
    refresh(this.options, ask.options, (all) => all.map(option));
    for (const [place, each] of [...this.options.children].entries()) {
      const hasBar = showsBars && votes;
      const isRight = isRevealed && ask.options[place] === answer;
      each.style.setProperty("--share", hasBar && total ? `${(100 * votes[place]) / total}%` : "0%");
      each.firstChild.textContent = isRight ? "✓" : letter(place);
      each.lastChild.textContent = hasBar ? votes[place].toLocaleString("en") : "";
      each.classList.toggle("right", isRight);
      each.setAttribute("aria-pressed", place === guess);
      each.disabled = isRevealed;
    }
    const said = ask.options[guess] === answer ? "✓ Right." : `✗ You said “${ask.options[guess]}”.`;
    const verdict = answer && `${ask.decides ? "The experiment says" : "The answer is"} “${answer}”.`;
    const parts = [votes && `${counted(total, "answer")}${isRevealed && answer ? "." : ""}`];
    if (isRevealed && answer) parts.push(guess !== undefined && said, verdict);
    this.count.textContent = parts.filter(Boolean).join(" ");
    this.because.hidden = !isRevealed;
    this.element.classList.toggle("revealed", isRevealed);
  }
}
