// A visitor's drawing as text. mlviz/data/drawing.py describes the form.

export const STEPS = 8191;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

function decodePoints(text) {
  return (text.match(/.{5}/g) ?? []).map((word) => {
    const packed = [...word].reduce((sum, digit) => sum * 64 + DIGITS.indexOf(digit), 0);
    return { x: packed >> 17, y: (packed >> 4) & STEPS, c: packed & 15 };
  });
}

function encodePoint({ x, y, c }) {
  const packed = (Math.round(x) << 17) | (y << 4) | c;
  return [24, 18, 12, 6, 0].map((shift) => DIGITS[(packed >> shift) & 63]).join("");
}

const widened = (point, by) => ({ ...point, x: STEPS / 2 + (point.x - STEPS / 2) * by });

// The points being edited, on a panel that shows the middle `width` of the drawing's box.
// Those that are the data set's own carry their place in it.
export function decode(base, drawing, width) {
  const [added, erased = ""] = drawing.split(".");
  const gone = (i) => erased === "~" || (DIGITS.indexOf(erased[Math.floor(i / 6)] ?? "A") >> (i % 6)) & 1;
  const own = decodePoints(base).map((point, place) => ({ ...point, place }));
  return [...own.filter(({ place }) => !gone(place)), ...decodePoints(added).map((point) => widened(point, 1 / width))];
}

// What an added point takes up in a drawing.
export const wordFor = (point, width = 1) => encodePoint(widened(point, width));

export function encode(base, points, width) {
  const added = points.filter(({ place }) => place === undefined).map((point) => wordFor(point, width));
  const kept = new Set(points.map(({ place }) => place).filter((place) => place !== undefined));
  const count = base.length / 5;
  const bits = new Array(Math.ceil(count / 6)).fill(0);
  for (let i = 0; i < count; i++) if (!kept.has(i)) bits[Math.floor(i / 6)] |= 1 << (i % 6);
  const digits = bits.map((digit) => DIGITS[digit]).join("");
  const erased = kept.size ? digits.replace(/A+$/, "") : "~";
  return added.join("") + (erased && `.${erased}`);
}
