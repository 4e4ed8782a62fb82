// Plotly charts side by side, where no page of Streamlit's draws them.

import { html } from "./dom.js";

const CONFIG = { displaylogo: false, modeBarButtons: [["toImage"]], responsive: true };

// Runs Plotly's code as a module, which leaves the page's own globals alone.
export function plotlyOf(source) {
  const code = `const module = { exports: {} }, exports = {}, define = null;${source}\nexport default module.exports;`;
  return import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))).then((module) => module.default);
}

// A copy with its type, lines, markers and margins larger, for the back row.
function enlarged(node, zoom, parent = "") {
  if (Array.isArray(node)) return node.map((item) => enlarged(item, zoom));
  if (node === null || typeof node !== "object") return node;
  const sized = parent === "line" ? "width" : /(font|marker)$/.test(parent) ? "size" : "";
  const isPixels = (key) => key === sized || parent === "margin" || /^[xy]shift$/.test(key);
  const grow = (key, value) => (isPixels(key) && typeof value === "number" ? value * zoom : enlarged(value, zoom, key));
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, grow(key, value)]));
}

export class Charts {
  element = html("div", { class: "charts" });
  figures = [];

  // `plotly()` promises the library, which is large, and so is asked for only when there is a chart.
  constructor(plotly, config = {}) {
    Object.assign(this, { plotly, config: { ...CONFIG, ...config } });
  }

  async show(figures = [], zoom = 1) {
    const { children } = this.element;
    this.figures = figures;
    if (!figures.length && !children.length) return;
    const Plotly = await this.plotly();
    if (this.figures !== figures) return;
    for (const chart of [...children].slice(figures.length)) {
      Plotly.purge(chart);
      chart.remove();
    }
    while (children.length < figures.length) this.element.append(html("div", { role: "img" }));
    const draw = ({ description, ...figure }, i) => {
      const { data, layout } = enlarged(figure, zoom);
      const size = { width: children[i].clientWidth, height: children[i].clientHeight };
      children[i].setAttribute("aria-label", description);
      return Plotly.react(children[i], data, this.config.responsive ? layout : { ...layout, ...size }, this.config);
    };
    await Promise.all(figures.map(draw));
    if (this.config.responsive) for (const chart of children) Plotly.Plots.resize(chart);
  }
}
