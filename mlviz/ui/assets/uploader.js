// The field that takes a visitor's file, and the button that forgets it.

import { button, html, mount } from "./dom.js";
import { forget, upload } from "./keeper.js";

function field() {
  // It covers its label, so that a file can be dropped anywhere on that.
  const input = html("input", { type: "file", multiple: "" });
  input.onchange = () => {
    if (input.files.length) upload([...input.files]);
    input.value = "";
  };
  const formats = html("small", {}, "CSV, Excel, zip, JSON and more, up to 50 MB");
  return html("label", { class: "upload" }, html("b", {}, "Upload your own table"), formats, input);
}

function forgetting() {
  const title = "Removes it and your changes from this browser and the server, with any left by closed tabs";
  return button(forget, { class: "plain forget", title }, "Forget my table");
}

export default function ({ data, parentElement }) {
  if (!parentElement.mounted) mount(parentElement, data === "forget" ? forgetting() : field());
}
