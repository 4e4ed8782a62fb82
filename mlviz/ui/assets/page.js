// The stage on a page of the app, with the address bar, and its controls in slots elsewhere.

import { Address } from "./address.js";
import { slots } from "./slot.js";
import { Stage } from "./stage.js";

function seat(slot, ...elements) {
  if (slot.firstChild !== elements[0]) slot.replaceChildren(...elements);
}

class PageStage extends Stage {
  constructor(parent) {
    super(parent, window);
    this.address = new Address(this.wire, this.listeners.signal);
  }

  onNewStep() {
    this.address.isNewStep = true;
  }

  // Streamlit takes a component off the page without a word.
  isGone() {
    if (!this.parent.isConnected) this.close();
    return !this.parent.isConnected;
  }

  fromPage(answer, rerun) {
    const { latest } = this.wire;
    // Something on the page has changed the view, such as an answer to a question.
    if (answer.answers === latest?.answers && answer.version > latest.version) this.onNewStep();
    this.wire.fromPage(answer, rerun);
  }

  show(answer) {
    super.show(answer);
    if (answer.controls.lecturing) seat(slots.lecture, this.main.element, this.presets.clicker);
    else {
      seat(slots.sidebar, this.main.element, this.more);
      seat(slots.presets, this.presets.row);
    }
    // The address can wait for the picture, unless the page is about to be asked about it.
    if (answer.refresh) this.address.show();
    else requestAnimationFrame(() => setTimeout(() => this.parent.isConnected && this.address.show()));
  }
}

let current;

export default function ({ data, parentElement, setTriggerValue }) {
  if (current && current.parent !== parentElement) current.isGone();
  parentElement.stage ??= new PageStage(parentElement);
  current = parentElement.stage;
  current.fromPage(JSON.parse(data), (request) => setTriggerValue("request", request));
}
