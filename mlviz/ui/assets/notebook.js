// The stage in a notebook's cell. It talks to the kernel, through the widget's messages.

import { Charts, plotlyOf } from "./charts.js";
import { html } from "./dom.js";
import { Stage } from "./stage.js";

let plotly;

// As much of a WebSocket as the wire uses.
function dial(model) {
  const hear = ({ answer }) => answer && socket.onmessage({ data: answer });
  const socket = {
    readyState: WebSocket.OPEN,
    send: (request) => model.send({ request }),
    close() {
      model.off("msg:custom", hear);
      model.send({ closed: true });
    },
  };
  model.on("msg:custom", hear);
  return socket;
}

// It is large, so the kernel sends it only for the first view that has charts.
function plotlyFrom(model) {
  plotly ??= new Promise((resolve) => {
    model.on("msg:custom", ({ plotly: source }) => source && resolve(plotlyOf(source)));
    model.send({ want: "plotly" });
  });
  return plotly;
}

// The cell's earlier outputs are still pictures of the same view, for when there is no kernel.
function stillsBefore(element) {
  for (let output = element; output; output = output.parentElement) {
    if (!output.previousElementSibling?.querySelector(".mlviz-stills-end")) continue;
    const stills = [output.previousElementSibling];
    while (stills[0] && !stills[0].querySelector(".mlviz-stills")) stills.unshift(stills[0].previousElementSibling);
    return stills[0] ? stills : [];
  }
  return [];
}

class NotebookStage extends Stage {
  charts = new Charts(() => plotlyFrom(this.model));
  details = new Charts(() => plotlyFrom(this.model));

  constructor(root, model) {
    super(html("div"), root, () => dial(model));
    Object.assign(this, { root, model });
    this.below.before(this.charts.element);
    const controls = html("div", { class: "controls" }, this.main.element, this.more);
    root.append(html("h1", {}, model.get("title")), controls, this.parent, this.details.element, this.presets.row);
    // The canvas keeps the focus where it was, and its shortcuts need it to be in here.
    const focus = () => root.contains(document.activeElement) || root.focus({ preventScroll: true });
    root.addEventListener("pointerdown", focus, { capture: true });
    this.parent.stage = this;
    this.wire.latest = { version: -1, moving: false };
    this.wire.connect();
    this.wire.askAgain();
  }

  present(picture, answer) {
    this.root.hidden = false;
    super.present(picture, answer);
    if (picture.fault) return;
    this.charts.show(picture.charts);
    this.details.show(picture.details);
    for (const still of stillsBefore(this.root)) still.style.display = "none";
  }
}

export default {
  render({ model, el }) {
    // It stays hidden until a kernel answers. JupyterLab's own shortcuts would take the canvas's keys.
    const root = html("div", { class: "mlviz", tabindex: -1, hidden: "", "data-lm-suppress-shortcuts": true });
    el.append(root);
    const stage = new NotebookStage(root, model);
    return () => stage.close();
  },
};
