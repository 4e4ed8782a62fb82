// Saves the main picture as SVG or PNG, as it is on screen, with its title and finding. The server takes no part.

import { button, download, fill, html, mount, svg, text } from "./dom.js";

const LOOK = ["fill", "stroke", "font-size", "font-weight"];
const DRAWINGS = "svg[data-panel], :is(.key, [aria-pressed]) .glyph";
const WORDS =
  ".title, .caption, .knob > span, .knob output, .note, .key, .stepper output, [aria-label='Class to draw'] button";
const MARGIN = 12;
const FONT = "Source Sans, Helvetica, Arial, sans-serif";

// Paragraphs of the page, set from `top` down, and where they end. SVG breaks no lines by itself.
function paragraphs(selector, top, width) {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const texts = [];
  for (const element of document.querySelectorAll(selector)) {
    const look = getComputedStyle(element);
    const size = 0.9 * parseFloat(look.fontSize);
    // The file does not carry the page's font, so its lines must fit in the wider fallback.
    ruler.font = `${look.fontWeight} ${size}px Helvetica, Arial, sans-serif`;
    const lines = [];
    for (const word of element.innerText.match(/\S+/g) ?? []) {
      const fits = lines.length && ruler.measureText(`${lines.at(-1)} ${word}`).width <= width;
      lines.push(fits ? `${lines.pop()} ${word}` : word);
    }
    for (const line of lines) {
      texts.push(
        text(line, MARGIN, top + size, { fill: look.color, "font-size": size, "font-weight": look.fontWeight }),
      );
      top += 1.35 * size;
    }
  }
  return { texts, end: top };
}

function compose(hooks) {
  const picture = document.querySelector(".canvas, .st-key-charts-main");
  const frame = picture.getBoundingClientRect();
  const title = paragraphs("h1", MARGIN, frame.width);
  const finding = paragraphs(".finding, .finding + .notes", title.end + frame.height + 2 * MARGIN, frame.width);
  const [width, height] = [frame.width + 2 * MARGIN, finding.end + MARGIN];
  const corner = ({ left, top }) => [left - frame.left + MARGIN, top - frame.top + title.end + MARGIN];
  const page = svg("svg", { width, height, "font-family": FONT });
  page.append(
    svg("rect", { width, height, fill: getComputedStyle(document.querySelector(hooks.app)).backgroundColor }),
    ...title.texts,
    ...finding.texts,
  );

  for (const original of picture.querySelectorAll(`${DRAWINGS}, ${hooks["chart-layer"]}`)) {
    const copy = original.cloneNode(true);
    const copies = copy.querySelectorAll("*");
    // Colors come from the page's stylesheet, which does not travel.
    original.querySelectorAll("*").forEach((element, i) => {
      const look = getComputedStyle(element);
      for (const name of LOOK) copies[i].style.setProperty(name, look.getPropertyValue(name));
    });
    const box = original.getBoundingClientRect();
    const [x, y] = corner(box);
    page.append(fill(copy, { x, y, width: box.width, height: box.height, style: "overflow: visible" }));
  }
  for (const element of picture.querySelectorAll(WORDS)) {
    const look = getComputedStyle(element);
    const range = new Range();
    if (!element.lastChild || !element.offsetParent) continue;
    range.selectNode(element.lastChild);
    const [x, y] = corner(range.getBoundingClientRect());
    const size = parseFloat(look.fontSize);
    const font = { fill: look.color, "font-size": size * 0.9, "font-weight": look.fontWeight };
    const words = element.querySelector("select")?.selectedOptions[0].text ?? element.textContent;
    page.append(...words.split("\n").map((line, i) => text(line, x, y + size * (1 + 1.2 * i), font)));
  }
  return new Blob([new XMLSerializer().serializeToString(page)], { type: "image/svg+xml" });
}

async function rasterize(blob) {
  const image = html("img", { src: URL.createObjectURL(blob) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export default function ({ data: { name, hooks }, parentElement }) {
  const offer = (suffix, make) => {
    const save = async () => download(await make(), `${name}.${suffix}`);
    return button(save, { class: "plain" }, `The picture (.${suffix})`);
  };
  const buttons = [offer("png", () => rasterize(compose(hooks))), offer("svg", () => compose(hooks))];
  if (!parentElement.mounted) mount(parentElement, html("div", { class: "snapshot" }, ...buttons));
}
