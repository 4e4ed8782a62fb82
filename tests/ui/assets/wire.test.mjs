// The wire between a fake socket, a fake page and a fake clock. test_wire.py runs this file.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Wire } from "../../../mlviz/ui/assets/wire.js";

const RETRY_MS = 2500;
const BLANK = { token: "first", answers: null, moving: false, link: {}, unlinked: {}, picture: { scene: {} } };
const PENDING = { picture: null, progress: { share: null } };
let wire, sockets, reruns, drawn, overdue;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    sockets.push(this);
  }

  open() {
    this.readyState = 1;
    this.onopen();
  }

  send(message) {
    assert.equal(this.readyState, 1);
    this.sent.push(JSON.parse(message));
  }

  // A real socket says that it has closed only later, which `drop` stands for.
  close() {
    this.readyState = 2;
  }

  drop() {
    this.readyState = 3;
    this.onclose();
  }

  say(scene) {
    this.onmessage({ data: JSON.stringify(scene) });
  }

  answer(version, more) {
    const { id, moving } = this.sent.at(-1);
    this.say({ ...BLANK, version, answers: id, moving, ...more });
  }
}

function pageShows(version, more) {
  wire.fromPage({ ...BLANK, version, ...more }, (request) => reruns.push(JSON.parse(request)));
}

const pageAnswers = (version, more) => pageShows(version, { answers: reruns.at(-1).id, ...more });
const wait = (retries) => mock.timers.tick(retries * RETRY_MS);
const values = (requests) => requests.map(({ set }) => set);

beforeEach(() => {
  globalThis.WebSocket = FakeSocket;
  globalThis.document = { baseURI: "https://class.example/ml/" };
  mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
  [sockets, reruns, drawn, overdue] = [[], [], [], mock.fn()];
  wire = new Wire(({ version }) => drawn.push(version), overdue);
  pageShows(0);
  sockets[0].open();
});

afterEach(() => mock.timers.reset());

test("the socket opens beside the page, as secure as it, with the visit's token", () => {
  pageShows(1);
  const addresses = sockets.map(({ url }) => url);
  assert.deepEqual(addresses, ["wss://class.example/ml/canvas-socket?token=first"]);
});

test("an answer on the socket is drawn, and ends the waiting", () => {
  wire.set({ k: "3" });
  assert.deepEqual([wire.idle, wire.unconfirmed("k")], [false, "3"]);
  sockets[0].answer(1);
  wait(3);
  assert.deepEqual([wire.idle, wire.unconfirmed("k")], [true, undefined]);
  assert.deepEqual([drawn, reruns, overdue.mock.callCount()], [[0, 1], [], 0]);
});

test("changes made while a request is under way leave as one, with the newest values", () => {
  wire.set({ k: "1" }, true);
  wire.set({ k: "2" }, true);
  wire.set({ k: "3" });
  assert.deepEqual([sockets[0].sent.length, wire.unconfirmed("k")], [1, "3"]);
  sockets[0].answer(1);
  const [first, second] = sockets[0].sent;
  assert.deepEqual(values(sockets[0].sent), [{ k: "1" }, { k: "3" }]);
  assert.deepEqual([first.moving, second.moving], [true, false]);
  assert.notEqual(first.id, second.id);
});

test("a glimpse is asked for once, and does not end a gesture", () => {
  wire.set({ k: "1" }, true);
  wire.set({ k: "2" }, true);
  wire.peek({ why: "0,0" });
  sockets[0].answer(1);
  const { set, glimpse, moving } = sockets[0].sent[1];
  assert.deepEqual([set, glimpse, moving], [{ k: "2" }, { why: "0,0" }, true]);
  sockets[0].answer(2);
  wire.peek({ why: "0,0" });
  assert.ok(wire.idle);
});

test("a slow answer on an open socket is reported, but not asked for again", () => {
  wire.set({ k: "3" });
  wait(2);
  assert.deepEqual([overdue.mock.callCount(), sockets[0].sent.length, reruns], [2, 1, []]);
});

test("a request goes through the page while the socket is still connecting", () => {
  sockets[0].readyState = 0;
  wire.set({ k: "3" });
  assert.deepEqual(values(reruns), [{ k: "3" }]);
});

test("a request lost by the page is sent again, unchanged, until it is answered", () => {
  sockets[0].drop();
  wire.set({ k: "3" });
  mock.timers.tick(RETRY_MS - 1);
  assert.equal(reruns.length, 1);
  mock.timers.tick(1);
  wait(1);
  assert.deepEqual(reruns, Array(3).fill(reruns[0]));
  pageAnswers(1);
  wait(3);
  assert.deepEqual([reruns.length, wire.idle], [3, true]);
});

test("an answer to an earlier request does not count for the one under way", () => {
  wire.set({ k: "1" });
  sockets[0].answer(1);
  wire.set({ k: "2" });
  pageShows(1, { answers: sockets[0].sent[0].id });
  assert.equal(wire.unconfirmed("k"), "2");
});

test("a late scene from the page never replaces a newer one", () => {
  wire.set({ k: "3" });
  sockets[0].answer(2);
  pageShows(1);
  assert.equal(drawn.at(-1), 2);
});

test("a late scene from the socket never replaces a newer one, but ends the waiting", () => {
  wire.set({ k: "3" });
  pageShows(2);
  sockets[0].answer(1);
  assert.deepEqual([drawn.at(-1), wire.idle], [2, true]);
});

test("when the socket drops, the page is asked at once and then again", () => {
  wire.set({ k: "3" });
  sockets[0].drop();
  assert.deepEqual(reruns, sockets[0].sent);
  wait(1);
  assert.equal(reruns.length, 2);
});

test("the page's next scene brings a dropped socket back", () => {
  sockets[0].drop();
  wire.set({ k: "1" });
  pageAnswers(1);
  sockets[1].open();
  wire.set({ k: "2" });
  assert.deepEqual([values(reruns), values(sockets[1].sent)], [[{ k: "1" }], [{ k: "2" }]]);
});

test("a null answer hands that request to the page, and the next goes by the socket", () => {
  wire.set({ k: "1" });
  sockets[0].say(null);
  assert.deepEqual([reruns, drawn], [sockets[0].sent, [0]]);
  wait(1);
  wire.set({ k: "2" });
  pageAnswers(1);
  assert.deepEqual(values(reruns), [{ k: "1" }, { k: "1" }]);
  assert.deepEqual(values(sockets[0].sent), [{ k: "1" }, { k: "2" }]);
});

test("an answer that outdates the rest of the page has it redrawn, once", () => {
  wire.set({ k: "1" });
  sockets[0].answer(1, { refresh: true });
  assert.deepEqual(values(reruns), [{}]);
  pageAnswers(2);
  wire.set({ k: "2" });
  sockets[0].answer(3, { refresh: false });
  assert.deepEqual([reruns.length, wire.idle], [1, true]);
});

test("a page outdated in mid-gesture is redrawn when the hand lets go", () => {
  wire.set({ points: "A" }, true);
  sockets[0].answer(1, { refresh: true });
  assert.deepEqual(reruns, []);
  wire.set({ points: "AB" });
  sockets[0].answer(2, { refresh: true });
  assert.deepEqual(values(reruns), [{}]);
});

test("a page outdated while another change waits is redrawn after that change", () => {
  wire.set({ points: "A" });
  wire.set({ points: "AB" });
  sockets[0].answer(1, { refresh: true });
  assert.deepEqual(reruns, []);
  sockets[0].answer(2, { refresh: true });
  assert.deepEqual(values(reruns), [{}]);
});

test("a new replica is told the whole view and then what was under way, and its scenes count anew", () => {
  wire.set({ points: "A" });
  sockets[0].answer(9, { link: { k: "1", seed: null }, unlinked: { points: "A" } });
  wire.set({ k: "2" });
  wire.set({ seed: "2" });
  pageShows(0, { token: "second" });
  assert.deepEqual([drawn.at(-1), sockets[0].readyState], [0, 2]);
  assert.match(sockets[1].url, /token=second$/);
  for (const version of [1, 2]) pageAnswers(version, { token: "second" });
  assert.deepEqual([reruns[0].link, values(reruns)], [{ k: "1" }, [{ points: "A" }, { k: "2" }, { seed: "2" }]]);
});

test("changes to different settings go in their order, since one may undo another", () => {
  wire.set({ k: "1" });
  wire.set({ points: "A" });
  wire.set({ data: "xor" });
  wire.open({ stop: 1 });
  wire.open({ stop: 2 });
  for (const version of [1, 2, 3, 4]) sockets[0].answer(version);
  assert.deepEqual(values(sockets[0].sent), [{ k: "1" }, { points: "A" }, { data: "xor" }, {}]);
  assert.deepEqual([sockets[0].sent.at(-1).stop, wire.idle], [2, true]);
});

test("a value holds until its slow picture comes, and another change need not wait for that", () => {
  wire.set({ points: "A" });
  sockets[0].answer(1, PENDING);
  assert.deepEqual([wire.idle, wire.unanswered("points"), wire.unconfirmed("points")], [false, undefined, "A"]);
  wire.set({ k: "2" });
  sockets[0].answer(2);
  assert.deepEqual([wire.idle, wire.unconfirmed("points"), sockets[0].sent.length], [true, undefined, 2]);
});

test("a slow drag waits for each frame, but letting go does not", () => {
  wire.set({ k: "1" }, true);
  sockets[0].answer(1, PENDING);
  wire.set({ k: "2" }, true);
  assert.equal(sockets[0].sent.length, 1);
  sockets[0].answer(1);
  sockets[0].answer(2, PENDING);
  wire.set({ k: "3" });
  assert.deepEqual(values(sockets[0].sent), [{ k: "1" }, { k: "2" }, { k: "3" }]);
});

test("a picture that the page could not wait for is asked for once on the socket", () => {
  pageShows(1, PENDING);
  sockets[0].answer(2, PENDING);
  wait(3);
  sockets[0].answer(2);
  assert.deepEqual([values(sockets[0].sent), reruns, wire.idle], [[{}], [], true]);
});

test("without a socket, the page is asked about a slow picture until it has come", () => {
  wire.set({ k: "1" });
  sockets[0].answer(1, PENDING);
  sockets[0].drop();
  mock.timers.tick(1000);
  pageAnswers(2, PENDING);
  mock.timers.tick(1000);
  pageAnswers(3);
  wait(3);
  assert.deepEqual([values(reruns), wire.idle], [[{}, {}], true]);
});

test("controls are kept until the server sends others", () => {
  wire.set({ k: "1" });
  sockets[0].answer(1, { controls: "these" });
  wire.set({ k: "2" });
  sockets[0].answer(2);
  assert.equal(wire.latest.controls, "these");
});

test("the dead replica's socket is no longer heard", () => {
  pageShows(0, { token: "second" });
  pageAnswers(1, { token: "second" });
  sockets[1].open();
  wire.set({ k: "1" });
  sockets[0].say({ token: "first", version: 9, answers: null });
  sockets[0].drop();
  assert.deepEqual([drawn.at(-1), reruns.length], [1, 1]);
});

test("closing shuts the socket, and nothing more is asked or drawn", () => {
  wire.set({ k: "1" });
  wire.close();
  assert.equal(sockets[0].readyState, 2);
  sockets[0].answer(1);
  sockets[0].drop();
  wait(3);
  assert.deepEqual([reruns, drawn, overdue.mock.callCount()], [[], [0], 0]);
});
