// Draws the views of a lecture that was saved as one page. They are still pictures: there is no server.

import { Canvas } from "./canvas.js";
import { Charts } from "./charts.js";
import { html, write } from "./dom.js";

const STILL = { idle: true, hasChanged: true, glimpse: {}, unconfirmed() {}, set() {}, peek() {} };

function draw(view) {
  const picture = JSON.parse(view.textContent);
  const frame = html("div", { class: "frame", inert: "" });
  const { words = "", answer } = picture.told ?? {};
  const below = write(
    html("div", { class: "below" }),
    (picture.fault ?? "") + (words && `<p>${words}</p>`) + (picture.below ?? ""),
  );
  view.replaceChildren(write(html("div"), picture.above), frame, below);
  if (answer) view.prepend(html("p", { class: "prompt" }, `The experiment says “${answer}”.`));
  if (picture.scene) new Canvas({ wire: STILL, below, keys: frame, frame }).update(picture.scene, { unlinked: {} });
  if (!picture.charts?.length) return;
  const charts = new Charts(() => window.Plotly, { staticPlot: true, responsive: false });
  frame.append(charts.element);
  charts.show(picture.charts, 0.8);
}

export default function () {
  for (const view of document.querySelectorAll(".view")) draw(view);
}
