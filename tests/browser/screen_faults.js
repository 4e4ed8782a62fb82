// What is wrong with the lecture's screen. It judges every piece of text by the ink of its letters.
export function screenFaults() {
  const player = document.querySelector(".player");
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const range = new Range();
  const faults = [];
  const inks = [];
  const walker = document.createTreeWalker(player, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || element.closest("title, option") || !element.checkVisibility()) continue;
    const look = getComputedStyle(element);
    ruler.font = `${look.fontWeight} ${look.fontSize} ${look.fontFamily}`;
    const size = ruler.measureText(data);
    range.selectNodeContents(walker.currentNode);
    const isTurned = element instanceof SVGElement && Math.abs(element.getScreenCTM().b) > 0.1;
    const above = isTurned ? 0 : size.fontBoundingBoxAscent - size.actualBoundingBoxAscent;
    const below = isTurned ? 0 : size.fontBoundingBoxDescent - size.actualBoundingBoxDescent;
    const aside = isTurned ? parseFloat(look.fontSize) / 4 : 0.5;
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const box = { left: left + aside, right: right - aside, top: top + above, bottom: bottom - below };
      inks.push({ ...box, name: `“${data.trim().slice(0, 30)}”`, element, size: parseFloat(look.fontSize) });
    }
  }
  const controls = [...player.querySelectorAll("input, select")].filter((each) => each.checkVisibility());
  const boxed = (element, name) => ({ ...element.getBoundingClientRect().toJSON(), element, name });
  const things = [
    ...inks,
    ...controls.map((each) => boxed(each, `the control ${each.ariaLabel ?? each.labels[0].innerText}`)),
  ];
  const plots = [...player.querySelectorAll("svg[data-panel] > rect, .js-plotly-plot")].map((each) =>
    boxed(each, "a plot"),
  );

  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  for (const [i, thing] of things.entries()) {
    for (const other of things.slice(0, i))
      if (meet(thing, other)) faults.push(`${thing.name} prints over ${other.name}`);
    if (!thing.element.closest(".frame") && plots.some((plot) => meet(thing, plot)))
      faults.push(`${thing.name} is on a plot`);
  }
  for (const thing of [...things, ...plots]) {
    if (!within(thing, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
      faults.push(`${thing.name} is off the screen`);
    for (let outer = thing.element; outer !== player; outer = outer.parentElement) {
      // The bar shortens the step's name, which the overview has in full.
      const clips =
        getComputedStyle(outer).overflow !== "visible" && !outer.closest(".clicker, text") && outer.tagName !== "svg";
      if (clips && !within(thing, outer.getBoundingClientRect())) faults.push(`${thing.name} is clipped`);
    }
  }
  for (const each of [
    player,
    player.querySelector(".words"),
    document.documentElement,
    document.querySelector("[data-testid=stMain]"),
  ])
    if (each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1) faults.push("it scrolls");
  if (player.querySelector(".complaint")) faults.push("it complains");
  const hasView = !player.querySelector(".bare");
  const area = plots.reduce((sum, { width, height }) => sum + width * height, 0);
  if (hasView && area < 0.2 * innerWidth * innerHeight) faults.push("the picture is small");
  const words = inks.filter(({ element }) => element.closest(".words"));
  if (words.some(({ size }) => size < innerHeight / 48)) faults.push("the words are small");
  return [...new Set(faults)];
}
