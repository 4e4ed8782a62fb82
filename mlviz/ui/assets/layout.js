// Arranges panels in rows so that they come out as large as the room allows.

const GAP = 10;
const TOOLS_WIDTH = 26;
const TITLE_LETTER = 8.2;
const FREE = { least: 0.8, most: 2.6, narrow: 1.25 };

const sum = (values) => values.reduce((total, value) => total + value, 0);

function margins(panel, zoom) {
  if (!panel.axes) return { left: 2, bottom: 2, right: 2 };
  const [x, y] = panel.axes;
  const roundDigits = plainAxis(y, panel.box) ? 2 : 4;
  const longest = y.ticks ? Math.max(0, ...y.ticks.map(([, text]) => text.length)) : roundDigits;
  // A one-letter title fits among the ticks; a longer one needs a line of its own.
  const line = (axis) => (axis.title.length > 1 ? 18 : 0);
  const right = panel.tools.length || panel.knobs.length ? TOOLS_WIDTH : 6;
  return { left: (9 + 7 * longest + line(y)) * zoom, bottom: (20 + line(x)) * zoom, right: right * zoom };
}

const plainAxis = (axis, box) => axis.span === 1 && box[3] - box[1] >= 4 && Math.max(-box[1], box[3]) < 10;

function aspectOf({ aspect, box }) {
  return aspect === "box" ? (box[2] - box[0]) / (box[3] - box[1]) : aspect;
}

// The width that a panel's heading needs on one line.
function headWidth(panel, zoom) {
  // A title by itself can wrap.
  if (!panel.caption && !panel.knob) return panel.title ? 1 : 0;
  // A fitted panel's caption changes with every edit, and the layout must not change with it.
  const steady = panel.fitted === undefined || !panel.caption;
  const caption = steady ? panel.caption.length : 8 + 7 * panel.caption.split("·").length;
  const title = panel.chooser?.options.find(([id]) => id === panel.chooser.value)?.[1] ?? panel.title;
  const knob = panel.knob ? 118 + 7 * panel.knob.label.length : 0;
  return zoom * (TITLE_LETTER * title.length + (panel.chooser ? 24 : 0) + knob + 6.5 * caption);
}

function arrange(panels, columns, width, height, zoom) {
  const rows = [];
  for (let i = 0; i < panels.length; i += columns) rows.push(panels.slice(i, i + columns));
  const places = [];
  let top = 0;
  for (const row of rows) {
    // In a crowded row, panels that have the same upright axis share the first one's.
    const upright = ({ axes, box }) => JSON.stringify([axes?.[1], box[1], box[3]]);
    const shares = (panel, i) => i > 0 && row.length > 2 && upright(panel) === upright(row[i - 1]);
    const noAxis = { left: 0, shared: true };
    const edges = row.map((panel, i) => ({ ...margins(panel, zoom), ...(shares(panel, i) && noAxis) }));
    const full = width - sum(edges.map((m) => m.left + m.right)) - GAP * (row.length - 1);
    const fixed = sum(row.map((panel) => (panel.aspect === "free" ? 0 : aspectOf(panel))));
    const free = row.filter((panel) => panel.aspect === "free").length;
    // A sliver of a plot gets room beside it for its title's two lines.
    const titles = row.map((panel) => zoom * TITLE_LETTER * panel.title.length);
    const lacks = (panel, i) =>
      panel.aspect === "box" ? Math.max(0, 0.6 * titles[i] - (aspectOf(panel) * full) / (fixed + free)) : 0;
    const extras = row.map(lacks);
    const room = full - sum(extras);
    const bottom = Math.max(...edges.map((m) => m.bottom));
    // The same in every row, so that the columns line up.
    const needs = row.map((_, i) => Math.max(...rows.map((other) => (other[i] ? headWidth(other[i], zoom) : 0))));
    let head, tall, widths, slots;
    for (let lines = needs.some(Boolean) ? 1 : 0; lines <= 2; lines++) {
      head = [4, 26, 46][lines] * zoom;
      const allowed = height ? (height - GAP * (rows.length - 1)) / rows.length - head - bottom : 1.2 * width;
      tall = Math.max(40, Math.min(allowed, room / (fixed + free * (height ? FREE.least : FREE.narrow))));
      const stretch = Math.min(FREE.most * tall, (room - fixed * tall) / free);
      slots = widths = row.map((panel) => (panel.aspect === "free" ? stretch : aspectOf(panel) * tall));
      if (lines === 2 || widths.every((each, i) => needs[i] <= each)) break;
      // Where the row has room to spare, headings run on past their plots instead of wrapping.
      slots = widths.map((each, i) => Math.max(each, needs[i]));
      if (sum(slots) <= room) break;
    }
    // A title by itself wraps only if it must.
    const roomy = slots.map((slot, i) => Math.max(slot, titles[i]));
    slots = sum(roomy) <= full ? roomy : slots.map((slot, i) => slot + extras[i]);
    const spare = full - sum(slots);
    const gap = GAP + Math.min(spare / (row.length + 1), 40);
    let left = (spare - (gap - GAP) * (row.length - 1)) / 2;
    const common = { y: top, height: tall, head, alone: rows.length === 1, twoLines: head > 30 * zoom, zoom };
    row.forEach((_, i) => {
      const x = left + (slots[i] - widths[i]) / 2;
      places.push({ ...common, x, width: widths[i], slot: slots[i], ...edges[i] });
      left += slots[i] + edges[i].left + edges[i].right + gap;
    });
    top += head + tall + bottom + GAP;
  }
  // Of two arrangements that are nearly as large, the flatter leaves more room for the words.
  const score = Math.min(...places.map((place) => place.width * place.height)) * 0.8 ** rows.length;
  return { places, height: top - GAP, score };
}

// The first panel at full height, and the others in rows beside it. The shorter side is centered.
function besideLead([first, ...others], lead, columns, width, height, zoom) {
  const left = arrange([first], 1, lead * width - GAP, height, zoom);
  const right = arrange(others, columns, (1 - lead) * width - GAP, height, zoom);
  const tallest = Math.max(left.height, right.height);
  const moved = (side, x) =>
    side.places.map((place) => ({ ...place, x: place.x + x, y: place.y + (tallest - side.height) / 2, alone: false }));
  return { places: [...moved(left, 0), ...moved(right, lead * width + GAP)], height: tallest };
}

// `height` is the room on the first screen. A phone scrolls instead, unless the student `isLed` through a tour.
export function layout({ panels, columns, lead, editor }, width, height, zoom, isLed) {
  if (!panels.length) return { places: [], height: 0 };
  const isNarrow = width < 560;
  if (isNarrow && !isLed) {
    const narrow = panels.every((panel) => panel.aspect === "free" || aspectOf(panel) < 1.2);
    return arrange(panels, panels.length >= 4 && !editor && narrow ? 2 : 1, width, 0, zoom);
  }
  if (lead && !isNarrow) return besideLead(panels, lead, columns, width, height, zoom);
  const choices = columns && !(isLed && (isNarrow || panels.length === 2)) ? [columns] : panels.map((_, i) => i + 1);
  const arrangements = choices.map((count) => arrange(panels, count, width, height, zoom));
  return arrangements.reduce((a, b) => (b.score > a.score ? b : a));
}
