// Turns the server's marks and axes into SVG. `place` is the plot's size in pixels.

import { DASHES, fill, markers, svg, text } from "./dom.js";
import { STEPS } from "./drawing.js";

export const toPixels = (place, x, y) => [(x / STEPS) * place.width, (1 - y / STEPS) * place.height];

const HALO = { stroke: "var(--paper)", "paint-order": "stroke", "stroke-linejoin": "round" };
const HIGHLIGHTER = { ...HALO, stroke: "var(--highlight)", "stroke-width": 11, "stroke-opacity": 1 };

function path(place, d, look) {
  const transform = `matrix(${place.width / STEPS} 0 0 ${-place.height / STEPS} 0 ${place.height})`;
  return svg("path", { d, transform, "vector-effect": "non-scaling-stroke", "stroke-linejoin": "round", ...look });
}

export function dots(place, positions, { shape, size, color, hollow, opacity }) {
  const look = hollow
    ? { fill: "none", stroke: color, "stroke-width": size > 14 ? 1.8 : 1.1 }
    : { fill: color, ...(size >= 6 && { ...HALO, "stroke-width": 1.4 }) };
  return svg("path", { d: markers(shape, size * place.zoom, positions), opacity, "pointer-events": "none", ...look });
}

function positions(place, flat) {
  return Array.from({ length: flat.length / 2 }, (_, i) => toPixels(place, flat[2 * i], flat[2 * i + 1]));
}

const DRAW = {
  area(place, mark) {
    const area = path(place, mark.shape, {
      fill: mark.color,
      "fill-opacity": mark.opacity,
      "fill-rule": "evenodd",
      stroke: mark.outline,
      "stroke-width": mark.width * place.zoom,
      ...(mark.pick && { "data-pick": JSON.stringify(mark.pick), tabindex: 0, role: "button" }),
      "pointer-events": mark.pick || mark.name ? "all" : "none",
    });
    if (mark.name) area.append(svg("title", {}, mark.name));
    return area;
  },
  line: (place, mark) =>
    path(place, mark.path, {
      fill: "none",
      stroke: mark.color,
      "stroke-width": mark.width * place.zoom,
      opacity: mark.opacity,
      "stroke-dasharray": DASHES[mark.dash],
      "pointer-events": "none",
    }),
  dots: (place, mark) => dots(place, positions(place, mark.points), mark),
  highlightedlabel: (place, mark) => fill(DRAW.label(place, { ...mark, color: "currentColor" }), HIGHLIGHTER),
  label(place, mark) {
    const [x, y] = toPixels(place, mark.x, mark.y);
    // Labels shrink a little with a small panel, so that they keep clear of each other.
    const size = mark.size * Math.min(place.zoom, Math.max(0.78, Math.max(place.width, place.height) / 440));
    const look = {
      dy: "0.35em",
      fill: mark.color,
      "font-size": size,
      "font-weight": mark.bold ? 650 : 400,
      "text-anchor": mark.anchor,
      "pointer-events": "none",
      ...(mark.color !== "var(--paper)" && { ...HALO, "stroke-width": 3, "stroke-opacity": 0.7 }),
    };
    return text(mark.text, x + mark.shift[0] * place.zoom, y - mark.shift[1] * place.zoom, look);
  },
};

export const drawMark = (place, mark) => DRAW[mark.kind](place, mark);

function roundTicks(from, to, room) {
  const rough = (to - from) / Math.max(2, room);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough * 0.999);
  const first = Math.ceil(from / step - 1e-9);
  const values = Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
  const largest = Math.max(Math.abs(from), Math.abs(to));
  const notation = largest >= 1e5 ? "compact" : largest < 1e-3 ? "scientific" : "standard";
  const words = new Intl.NumberFormat("en", { notation, maximumSignificantDigits: 12, useGrouping: false });
  return values.map((value) => [value, words.format(value + 0).replace("-", "−")]);
}

function ticks(axis, low, high, room) {
  const given = axis.ticks?.map(([coordinate, text]) => [(coordinate - low) / (high - low), text]);
  const [from, to] = [axis.low + low * axis.span, axis.low + high * axis.span];
  const all = given ?? roundTicks(from, to, room).map(([value, text]) => [(value - from) / (to - from), text]);
  return all.filter(([share]) => share > -1e-6 && share < 1 + 1e-6);
}

export function drawAxes(place, { axes, box }) {
  if (!axes) return [];
  const { width, height, zoom } = place;
  const [across, up] = axes;
  const tick = { fill: "var(--soft)", "font-size": 13 * zoom };
  const parts = [];
  let marks = "";
  let taken = -Infinity;
  for (const [share, words] of ticks(across, box[0], box[2], Math.min(10, width / (42 * zoom)))) {
    const [x, half] = [share * width, 3.6 * zoom * words.length];
    if (x - half < taken || (across.title.length === 1 && x > width - 22)) continue;
    taken = x + half + 3;
    marks += `M${x} ${height}v4`;
    parts.push(text(words, x, height + 16 * zoom, { ...tick, "text-anchor": "middle" }));
  }
  for (const [share, words] of ticks(up, box[1], box[3], Math.min(8, height / (32 * zoom)))) {
    const y = (1 - share) * height;
    marks += `M0 ${y}h-4`;
    if (place.shared || (up.title.length === 1 && y < 20)) continue;
    parts.push(text(words, -6, y, { ...tick, "text-anchor": "end", dy: "0.33em" }));
  }
  const title = { fill: "currentColor", "font-size": 14 * zoom, "text-anchor": "middle" };
  if (across.title.length > 1) parts.push(text(across.title, width / 2, height + 33 * zoom, title));
  else parts.push(text(across.title, width - 4, height + 15 * zoom, title));
  if (!place.shared) {
    const turned = { ...title, transform: "rotate(-90)" };
    if (up.title.length > 1) parts.push(text(up.title, -height / 2, 12 * zoom - place.left, turned));
    else parts.push(text(up.title, -10 * zoom, 10 * zoom, title));
  }
  const frame = `M0 0H${width}V${height}H0z${marks}`;
  return [...parts, svg("path", { d: frame, fill: "none", stroke: "#858c99", "pointer-events": "none" })];
}
