// Small builders for elements and marker shapes. Text is only ever set as text, but for `write`.

// An attribute whose value is null or undefined is removed.
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value === undefined || value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const text = (words, x, y, look) => svg("text", { x, y, ...look }, words);

export const button = (onclick, attributes, ...children) =>
  html("button", { type: "button", onclick, ...attributes }, ...children);

// Puts an element in the place of the one that this parent was given before.
export function mount(parent, element) {
  parent.mounted?.remove();
  parent.mounted = parent.appendChild(element);
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const DASHES = { solid: null, dash: "7 5", dot: "1.5 4", dashdot: "9 4 1.5 4" };

// biome-ignore format: an outline reads best as one row of corners
const PLUS = [[-1, -3], [1, -3], [1, -1], [3, -1], [3, 1], [1, 1], [1, 3], [-1, 3], [-1, 1], [-3, 1], [-3, -1], [-1, -1]];
// biome-ignore format: as above
const CORNERS = {
  "triangle-up": [[0, -1.3], [1.2, 0.8], [-1.2, 0.8]],
  "triangle-down": [[0, 1.3], [1.2, -0.8], [-1.2, -0.8]],
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.3], [1.2, 0], [0, 1.3], [-1.2, 0]],
  cross: PLUS.map(([x, y]) => [x * 0.4, y * 0.4]),
  x: PLUS.map(([x, y]) => [(x - y) * 0.27, (x + y) * 0.27]),
  star: Array.from({ length: 10 }, (_, i) => {
    const radius = i % 2 ? 0.6 : 1.45;
    return [radius * Math.sin((i * Math.PI) / 5), -radius * Math.cos((i * Math.PI) / 5)];
  }),
};

// One path that holds a marker at each of the pixel positions.
export function markers(shape, size, positions) {
  const r = size / 2;
  const corners = CORNERS[shape];
  const step = ([x, y], i) => {
    const [lastX, lastY] = i ? corners[i - 1] : [0, 0];
    return `${((x - lastX) * r).toFixed(1)} ${((y - lastY) * r).toFixed(1)}`;
  };
  const outline = corners
    ? `m${corners.map(step).join(" ")}z`
    : `m${-r} 0a${r} ${r} 0 1 0 ${size} 0a${r} ${r} 0 1 0 ${-size} 0z`;
  return positions.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}${outline}`).join("");
}

// The sample of a mark that stands in a legend.
export function glyph({ glyph: kind, color }) {
  let look = { d: markers(kind, 11, [[0, 0]]), fill: color };
  if (kind === "ring") look = { d: markers("circle", 13, [[0, 0]]), fill: "none", stroke: color, "stroke-width": 1.3 };
  if (kind === "area") look = { d: "M-8 -7h16v14h-16z", fill: color, "fill-opacity": 0.45 };
  if (kind in DASHES) look = { d: "M-10 0h20", stroke: color, "stroke-width": 3, "stroke-dasharray": DASHES[kind] };
  const steps = [18, 12, 6].map((width) => ({ d: `M9 -7v14h-${width}v-14z`, fill: color, "fill-opacity": 0.3 }));
  const paths = (kind === "ramp" ? steps : [look]).map((each) => svg("path", each));
  return svg("svg", { class: "glyph", viewBox: "-9 -9 18 18", "aria-hidden": true }, ...paths);
}

// Replaces an element's children only when what they show has changed, so that focus survives.
export function refresh(element, source, build) {
  const signature = JSON.stringify(source ?? null);
  if (element.signature === signature) return;
  element.signature = signature;
  element.replaceChildren(...(source ? build(source) : []));
}

export const download = (blob, name) => html("a", { href: URL.createObjectURL(blob), download: name }).click();

// For what the server has written, in which it has escaped every word.
export function write(element, markup = "") {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
  return element;
}

// A link to another of the app's pages. Streamlit follows the history, which spares loading the app again.
export function turnPage(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({}, "", event.currentTarget.href);
  dispatchEvent(new Event("popstate"));
}

export const pageName = () => location.pathname.replace(/\/$/, "").split("/").at(-1);

// What an option is called, on the projector and on the phones.
export const letter = (place) => String.fromCharCode(65 + place);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A page served without HTTPS has no crypto.randomUUID.
export const secret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
