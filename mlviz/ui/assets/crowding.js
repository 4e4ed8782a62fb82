// How many words of a picture print over others, or run off its sides.

const WORDS = "svg text, .head :is(.title, .caption, .knob > *), .stepper output, .bar :is(.key, button)";
// A letter's box is taller than its ink.
const INK = 0.62;
// One for all: until it is collected, each range slows every change to the page.
const range = new Range();

function boxOf(element) {
  range.selectNodeContents(element);
  const isPlain = element instanceof HTMLElement && element.textContent && !element.children.length;
  const { left, right, top, bottom, width, height } = (isPlain ? range : element).getBoundingClientRect();
  const spare = element instanceof SVGElement ? (Math.min(height, 1.3 * width) * (1 - INK)) / 2 : 2;
  const box = { left, right, top: top + spare, bottom: bottom - spare, width };
  // An upright axis's title is turned, and so has its room to spare at the sides.
  if (element.matches("[transform*='rotate(-90']")) Object.assign(box, { left: left + spare, right: right - spare });
  const edge = (element.closest(".charts > *") ?? element.closest(".player")).getBoundingClientRect();
  return {
    ...box,
    isOut: Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom) > 0.5,
  };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function crowding(frame) {
  const boxes = [...frame.querySelectorAll(WORDS)].map(boxOf).filter(({ width }) => width);
  const cut = [...frame.querySelectorAll(".head, .title")].filter((each) => each.scrollWidth > each.clientWidth + 1);
  let count = cut.length + boxes.filter(({ isOut }) => isOut).length;
  for (const [i, box] of boxes.entries()) for (let j = 0; j < i; j++) count += overlap(box, boxes[j]);
  return count;
}
