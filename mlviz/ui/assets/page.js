// The stage on a page of the app, with the address bar, and its controls in slots elsewhere.

import { Address } from "./address.js";
import { led, slots } from "./slot.js";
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
    led.stage = this;
    // The card takes its room first, so that the picture is laid out once.
    const isLed = led.card?.element.isConnected && led.card.show(this, answer);
    const inPicture = (isLed && led.card.told?.inPicture) || [];
    const main = answer.controls.main.filter(({ setting }) => !inPicture.includes(setting));
    super.show({ ...answer, controls: { ...answer.controls, main } });
    if (isLed) seat(led.card.controls, this.main.element, ...(answer.controls.folded.length ? [this.more] : []));
    else {
      seat(slots.sidebar, this.main.element, this.more);
      seat(slots.presets, this.presets.row);
    }
    this.address.isIdle = !!(led.card?.element.isConnected && led.card.ownsAddress);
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
