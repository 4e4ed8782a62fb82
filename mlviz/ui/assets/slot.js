// A place on the page that the stage fills: the sidebar, or the row of presets. `exit` ends a lecture.

import { html } from "./dom.js";

// Either side may be mounted first, so they meet in elements that are always there.
export const slots = { sidebar: html("div"), presets: html("div"), exit: html("div") };

// What leads the visitor through steps, if the page has such a card, and the stage that it steers.
export const led = { card: null, stage: null };

export default function ({ data: name, parentElement, setTriggerValue }) {
  slots[name].leave = () => setTriggerValue("leave", true);
  if (slots[name].parentElement !== parentElement) parentElement.append(slots[name]);
}
