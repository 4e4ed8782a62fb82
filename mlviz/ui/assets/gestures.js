// What mouse, touch and keyboard do in a panel.

import { STEPS } from "./drawing.js";

const DRAG_PIXELS = 4;
const SPRAY = { pixels: 16, ms: 45 };
const MIDDLE = { x: STEPS >> 1, y: STEPS >> 1 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const reachOf = (event) => (event.pointerType === "mouse" ? 10 : 18);

function pickAt(panel, event) {
  const area = event.target.dataset?.pick;
  return panel.nearest(panel.picks, panel.spotOf(event), reachOf(event) + 6)?.pick ?? (area && JSON.parse(area));
}

function moveHandle(panel, handle, spot, moving) {
  const values = panel.coordinates(spot, handle.limits).map((value, j) => [handle.settings[j], value]);
  panel.canvas.wire.set(Object.fromEntries(values.filter(([name]) => name)), moving);
  for (const each of panel.canvas.panels) each.drawHand();
}

// A gesture hears `move(spot)` once the pointer has really moved, then `tap()` or `end(spot)`.
function gestureFor(panel, event) {
  const { editor } = panel.canvas;
  const start = panel.spotOf(event);
  const pick = pickAt(panel, event);
  if (pick && !panel.nearest(panel.handles, start, 18)) return { tap: () => panel.canvas.wire.set(pick) };
  const handle = panel.nearest(panel.handles, start, panel.editable ? 18 : Infinity);
  if (handle) {
    const put = (spot) => moveHandle(panel, handle, spot, false);
    const move = (spot) => moveHandle(panel, handle, spot, true);
    return { holds: !!panel.nearest([handle], start, 30), move, tap: () => put(start), end: put };
  }
  const tool = event.button === 2 || event.altKey ? "erase" : event.shiftKey ? "paint" : editor.tool;
  if (!panel.editable || tool === "why") return { tap: () => panel.canvas.pin(panel, start) };

  const under = (spot) => panel.nearest(editor.points, spot, reachOf(event));
  const end = () => editor.settle();
  if (tool === "add") {
    let held = under(start);
    const tap = () => {
      editor.add(start, false);
      end();
    };
    if (!held && event.pointerType === "touch") return { tap };
    const move = (spot) => {
      held = held ? editor.move(held, spot) : editor.add(spot);
    };
    return { holds: true, tap, end, move };
  }
  if (tool === "spray") {
    const at = { ...start };
    const spread = () => (Math.random() + Math.random() - 1) * 2 * SPRAY.pixels;
    const puff = () => editor.add(panel.shifted(at, spread(), spread()));
    const timer = setInterval(puff, SPRAY.ms);
    const stop = () => {
      clearInterval(timer);
      end();
    };
    for (let i = 0; i < 3; i++) puff();
    return { holds: true, move: (spot) => Object.assign(at, spot), tap: stop, end: stop };
  }
  const brush = (spot) => under(spot) && editor[tool](under(spot));
  brush(start);
  return { holds: true, move: brush, tap: end, end };
}

// The dot that an arrow leads to. `inTurn` visits every dot on the way, however far aside it lies.
function nextDot(panel, [right, up], inTurn) {
  const { cursor, picks, place } = panel;
  const ahead = ({ x, y }) => (x - cursor.x) * place.width * right + (y - cursor.y) * place.height * up;
  const aside = ({ x, y }) => (x - cursor.x) * place.width * up + (y - cursor.y) * place.height * right;
  const beyond = picks.filter((dot) => ahead(dot) > 0 || (inTurn && ahead(dot) === 0 && aside(dot) > 0));
  const cost = (dot) => ahead(dot) + 3 * Math.abs(aside(dot));
  return beyond.sort((a, b) => (inTurn ? ahead(a) - ahead(b) || aside(a) - aside(b) : cost(a) - cost(b)))[0];
}

function onKeyAmongDots(panel, arrow, pressed, inTurn) {
  if (!arrow && !pressed) return false;
  const next = arrow && panel.cursor && nextDot(panel, arrow, inTurn);
  panel.cursor = next || panel.nearest(panel.picks, panel.cursor ?? MIDDLE, Infinity);
  if (pressed) panel.canvas.wire.set(panel.cursor.pick);
  panel.drawHand();
  return true;
}

// Returns whether the key meant anything here.
function onKey(panel, event) {
  const { editor, wire } = panel.canvas;
  const arrow = ARROWS[event.key];
  const pixels = event.shiftKey ? 2 : 12;
  const nudged = (spot) => panel.shifted(spot, arrow[0] * pixels, arrow[1] * pixels);
  const pressed = event.key === "Enter" || event.key === " ";
  if (event.target.dataset.pick) {
    if (pressed) wire.set(JSON.parse(event.target.dataset.pick));
    return pressed;
  }
  const [handle] = panel.handles;
  if (handle) {
    if (arrow) moveHandle(panel, handle, nudged(panel.handleSpot(handle)), false);
    return !!arrow;
  }
  if (!panel.editable) return panel.picks.length > 0 && onKeyAmongDots(panel, arrow, pressed, event.shiftKey);

  panel.cursor ??= MIDDLE;
  const near = panel.nearest(editor.points, panel.cursor, 18);
  const key = event.key.toLowerCase();
  if (arrow) {
    panel.cursor = nudged(panel.cursor);
    if (panel.carrying && near) {
      editor.move(panel.nearest(editor.points, panel.carrying, 2) ?? near, panel.cursor, false);
      panel.carrying = panel.cursor;
    } else panel.canvas.hover(panel, panel.cursor);
  } else if (key === "m") {
    panel.carrying = panel.carrying ? null : near;
    if (panel.carrying) panel.cursor = { x: near.x, y: near.y };
  } else if (pressed) editor.add(panel.cursor, false);
  else if (key === "delete" || key === "backspace") near && editor.erase(near, false);
  else if (key === "c") near && editor.paint(near, false);
  else if (editor.classes[key - 1]) editor.choose({ chosen: key - 1 });
  else return false;
  if (!panel.carrying) editor.settle();
  panel.drawHand();
  return true;
}

export function listen(panel) {
  const { svg, canvas } = panel;
  const { editor } = canvas;
  let gesture, origin, dragged;
  svg.onpointerdown = (event) => {
    if (gesture || event.button === 1) return;
    // Keeps the focus, and so the arrow keys, where they were.
    event.preventDefault();
    canvas.unhover();
    [gesture, origin, dragged] = [gestureFor(panel, event), event, false];
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (!gesture) {
      if (event.pointerType === "touch") return;
      const spot = panel.spotOf(event);
      const grabs = panel.editable && editor.tool === "add" && panel.nearest(editor.points, spot, reachOf(event));
      svg.style.cursor = grabs ? "grab" : pickAt(panel, event) ? "pointer" : "";
      return canvas.hover(panel, spot);
    }
    if (event.pointerId !== origin.pointerId) return;
    dragged ||= Math.hypot(event.clientX - origin.clientX, event.clientY - origin.clientY) > DRAG_PIXELS;
    if (dragged) gesture.move?.(panel.spotOf(event));
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    if (!gesture || event.pointerId !== origin.pointerId) return;
    const lifted = event.type === "pointerup";
    if (lifted && !dragged) gesture.tap();
    else if (lifted || gesture.holds) gesture.end?.(panel.spotOf(event));
    gesture = null;
  };
  // A finger scrolls the page, unless it has taken hold of something.
  svg.addEventListener("touchstart", (event) => gesture?.holds && event.preventDefault(), { passive: false });
  svg.onpointerleave = () => canvas.unhover(true);
  svg.oncontextmenu = (event) => panel.editable && event.preventDefault();
  svg.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !onKey(panel, event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  svg.onblur = () => {
    panel.cursor = panel.carrying = null;
    editor.settle();
    canvas.unhover(true);
    panel.drawHand();
  };
}
