// "Add to lecture": puts the view that is showing at the end of the draft.

import { button, html, mount, pageName, turnPage } from "./dom.js";
import { editDraft, NOT_KEPT } from "./drafts.js";
import { led } from "./slot.js";
import { linkOf } from "./wire.js";

const NOTICE_MS = 7000;
const OWN = "Your table does not travel with a lecture. Give the course file a [data] table, and choose that.";

const notice = html("div", { class: "added", role: "status" });
let timer;

function add() {
  const { wire } = led.stage;
  const lesson = pageName();
  const settings = { ...linkOf(wire.latest), ...wire.latest.unlinked };
  if (settings.data === "own") return [OWN];
  const isLed = "tour" in settings || "challenge" in settings;
  const plain = Object.keys(settings).length ? { lesson, settings } : { lesson };
  let words;
  const isKept = editDraft((_, { title, step }) => {
    step.push(isLed ? { link: `${lesson}?${new URLSearchParams(settings)}` } : plain);
    words = `Added to “${title}” as step ${step.length}.`;
  });
  const link = html("a", { href: new URL("lecture", document.baseURI), onclick: turnPage }, "Edit or play it");
  return [isKept ? words : NOT_KEPT, " ", link];
}

export default function ({ parentElement }) {
  const onclick = () => {
    // An edit that is on its way belongs to the view.
    if (!led.stage?.wire.answered) return setTimeout(() => parentElement.isConnected && onclick(), 50);
    notice.replaceChildren(...add());
    // The sidebar would clip it.
    led.stage.parent.append(notice);
    clearTimeout(timer);
    timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
  };
  const plus = html("span", { "aria-hidden": true }, "+ ");
  if (!parentElement.mounted) mount(parentElement, button(onclick, { class: "adder" }, plus, "Add to lecture"));
}
