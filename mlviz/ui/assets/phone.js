// A phone in a lecture's room. It keeps what it has sent, and sends it again until a server has it.

import { button, html, letter, refresh, secret, svg } from "./dom.js";
import { decode, STEPS } from "./drawing.js";
import { dots, drawAxes, drawMark, toPixels } from "./marks.js";
import { keep, lastingStorage, recall } from "./storage.js";

const HERE = location.pathname;
const KEY = "mlviz phone";
const RETRY_MS = 1000;
const PATIENT_TRIES = 20;
const MARGIN = { left: 52, right: 8, top: 8, bottom: 40 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// All this browser's tabs are one phone: `id`, and the `last` thing sent.
const kept = { id: secret(), ...recall(lastingStorage, KEY) };
keep(lastingStorage, KEY, kept);
// What the server has said: `show`, `mine` and `fit`, or that the room has `ended`.
const state = {};
const body = html("div");
const status = html("p", { class: "status", role: "status" });
let socket, retry;
let chosen = 0;
let failures = 0;

const isUnheard = () =>
  kept.last?.id === state.show?.id && state.show.open && kept.last.number > (state.mine?.[0] ?? 0);
const mine = () => (kept.last && isUnheard() ? kept.last.value : (state.mine?.[1] ?? null));

function send(value) {
  kept.last = { id: state.show.id, number: Math.max(kept.last?.number ?? 0, state.mine?.[0] ?? 0) + 1, value };
  keep(lastingStorage, KEY, kept);
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(kept.last));
  draw();
}

function question({ prompt, options, open, answer }) {
  const option = (words, place) => {
    const look = {
      "aria-pressed": mine() === place,
      disabled: open ? null : "",
      class: words === answer ? "right" : null,
    };
    return button(() => send(place), look, html("b", {}, words === answer ? "✓" : letter(place)), words);
  };
  let words = mine() === null ? "Choose one." : "Your answer is in. You can still change it.";
  if (!open) words = "This question is closed.";
  if (answer)
    words =
      mine() === null
        ? `The answer is “${answer}”.`
        : options[mine()] === answer
          ? "✓ Right."
          : `✗ The answer is “${answer}”.`;
  return [words, html("h1", {}, prompt), html("div", { class: "options" }, ...options.map(option))];
}

// `marks(place)` are drawn inside the axes.
function plot(panel, marks, aspect, look) {
  const room = Math.min(innerWidth - 24, 520) - MARGIN.left - MARGIN.right;
  const height = Math.min(room / aspect, Math.max(160, innerHeight - 250));
  const place = { ...MARGIN, width: height * aspect, height, zoom: 1 };
  const inside = svg(
    "svg",
    { width: place.width, height },
    svg("rect", { width: place.width, height, fill: "transparent" }),
    ...marks(place),
  );
  const box = [
    -MARGIN.left,
    -MARGIN.top,
    place.width + MARGIN.left + MARGIN.right,
    height + MARGIN.top + MARGIN.bottom,
  ];
  return svg("svg", { viewBox: box.join(" "), width: box[2], role: "img", ...look }, inside, ...drawAxes(place, panel));
}

function plane({ plane: panel, open }) {
  const { classes, points, box } = panel;
  const own = mine();
  if (chosen >= classes.length) chosen = 0;
  const mark = (place, c, spots, more) =>
    dots(
      place,
      spots.map(({ x, y }) => toPixels(place, x, y)),
      { shape: classes[c].glyph, color: classes[c].color, size: 7, ...more },
    );
  const marks = (place) => [
    ...classes.map((_, c) =>
      mark(
        place,
        c,
        decode(points, "", 1).filter((point) => point.c === c),
        { opacity: 0.55 },
      ),
    ),
    ...(own
      ? [{ size: 30, hollow: true, shape: "circle", color: "#e5398b" }, { size: 15 }].map((look) =>
          mark(place, own[2], [{ x: own[0], y: own[1] }], look),
        )
      : []),
  ];
  const put = (x, y) =>
    open && send([...[x, y].map((steps) => Math.round(Math.min(STEPS, Math.max(0, steps)))), chosen]);
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const { left, bottom, width, height } = currentTarget.querySelector("rect").getBoundingClientRect();
    put((STEPS * (clientX - left)) / width, (STEPS * (bottom - clientY)) / height);
  };
  const onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    put(...ARROWS[event.key].map((way, i) => (own?.[i] ?? STEPS / 2) + (way * STEPS) / 25));
  };
  const choose = (c) => () => {
    chosen = c;
    own ? put(own[0], own[1]) : draw();
  };
  const choice = ({ label }, c) => {
    const sample = svg(
      "svg",
      { viewBox: "-10 -10 20 20", width: 20, "aria-hidden": true },
      mark({ width: 0, height: 0, zoom: 1 }, c, [{ x: 0, y: 0 }], { size: 14 }),
    );
    return button(choose(c), { "aria-pressed": c === (own?.[2] ?? chosen), disabled: open ? null : "" }, sample, label);
  };
  if (own) chosen = own[2];
  let words = own ? "Your example is on the projector. Tap again to move it." : "Choose a class, and tap the plane.";
  if (!own && state.mine) words = "The lecturer took your example back. Tap to add another.";
  const look = {
    class: "plane",
    role: "application",
    "aria-label": "The plane. Arrow keys move your example.",
    tabindex: 0,
    onclick,
    onkeydown,
  };
  const aspect = (box[2] - box[0]) / (box[3] - box[1]);
  return [
    open ? words : "The plane is closed.",
    html("h1", {}, "Add one example"),
    html("div", { class: "classes" }, ...classes.map(choice)),
    plot(panel, marks, aspect, look),
  ];
}

function dart({ id, open }) {
  const title = html("h1", {}, "Be a dart");
  if (mine() === null) {
    const words = "You get examples of your own, and the same learner as everyone else.";
    return open
      ? [words, title, button(() => send(0), { class: "primary" }, "Throw my dart")]
      : ["The board is closed.", title];
  }
  const fit = state.fit?.[0] === id && state.fit[1];
  if (!fit?.scene) return [fit ? "Your dart is in, but your fit could not be drawn." : "Fitting your examples…", title];
  const [panel] = fit.scene.panels;
  const marks = (place) => panel.marks.map((each) => drawMark(place, each));
  const words = new DOMParser().parseFromString(fit.told.words, "text/html").body;
  for (const definition of words.querySelectorAll("[role=tooltip]")) definition.remove();
  const key = html(
    "p",
    { class: "soft" },
    "The dots are your examples, the pink line is your fit, and the dashed one is the truth.",
  );
  return [
    words.textContent,
    title,
    plot(panel, marks, 1.1, { "aria-label": "Your examples, your fit and the truth" }),
    key,
  ];
}

function view({ title, linked }) {
  const link = html("a", { class: "primary", href: `${HERE}/view`, target: "_blank" }, "Open this view");
  return [
    "Keep this page open: the next question will come here.",
    html("h1", {}, title || "You are in the room"),
    linked ? link : "",
  ];
}

function draw() {
  const { show, ended } = state;
  const parts = { ask: question, draw: plane, darts: dart, view };
  const [words, ...elements] = ended
    ? [ended, html("h1", {}, "Goodbye")]
    : show
      ? parts[show.kind](show)
      : ["Joining…"];
  const controls = () => [...body.querySelectorAll("button, [tabindex]")];
  const focused = controls().indexOf(document.activeElement);
  refresh(body, [state, show && mine(), chosen, innerWidth], () => elements);
  controls()[focused]?.focus({ preventScroll: true });
  const isDown = !ended && show && socket.readyState !== WebSocket.OPEN;
  status.textContent = isDown
    ? "Reconnecting… What you tap will be sent."
    : !ended && kept.last && isUnheard()
      ? "Sending…"
      : words;
  if (!ended && failures > PATIENT_TRIES) status.textContent = "The room does not answer, and may have closed.";
  if (ended || failures > PATIENT_TRIES)
    status.append(html("a", { class: "again", href: `${HERE}/..` }, "Join another"));
}

function connect() {
  if (state.ended) return;
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${HERE}/phone?phone=${kept.id}`);
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    Object.assign(state, news);
    failures = 0;
    if (news.show && kept.last && isUnheard()) socket.send(JSON.stringify(kept.last));
    draw();
  };
  socket.onclose = () => {
    // A whole hall loses its server at once, and should not come back at once.
    retry = setTimeout(connect, RETRY_MS * (0.5 + Math.random()) * (++failures > PATIENT_TRIES ? 5 : 1));
    draw();
  };
}

document.querySelector("main").append(body, status);
addEventListener("resize", draw);
// A phone that has slept may hold a socket that is dead and does not know it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
draw();
