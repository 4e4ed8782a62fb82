// Sends the visitor's table to their session, and again whenever the server has lost it or set it aside.
// ui/table_socket.py is the other half.

import { button, html } from "./dom.js";
import * as shelf from "./shelf.js";
import { socketTo } from "./wire.js";

const CHUNK = 2 ** 18;
const RETRY_MS = 2000;
const TRIES = 20;
const UNKEPT = "This browser will not store your table, so a reload loses it. Save your data set to keep it.";
const UNREACHED = "The server cannot be reached.";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const status = html("div", { class: "table-status", role: "status" });
const otherTabs = new BroadcastChannel("mlviz forget");
// The session's last word on the table, and what the page last said of itself.
let state;
let page;
let queue = Promise.resolve();
let jobs = 0;
const uploads = new Set();
// The job under way: a way to stop it, and the source that it is bringing back, if any.
let current = null;
// Once a table has been refused, it is not sent again unasked.
let refused = false;
let warned = false;
// From the press of Forget until the server has heard of it.
let forgetting = false;

class Refusal extends Error {
  // `passing` says that another try may succeed.
  constructor(words, passing) {
    super(words);
    this.passing = passing;
  }
}

function say(words, ...buttons) {
  const role = buttons.length ? { class: "complaint", role: "alert" } : {};
  status.replaceChildren(...(words ? [html("p", role, words), ...buttons] : []));
}

function markBusy() {
  const behind = page.token === state.token && page.revision < state.revision && status.isConnected;
  status.ariaBusy = String(jobs > 0 || behind);
}

const dismissal = (label) => button(() => say(""), { class: "plain" }, label);

function warn() {
  if (!warned) setTimeout(() => say(UNKEPT, dismissal("OK")));
  warned = true;
}

function adopt(next) {
  if (next.token === state?.token && next.revision < state.revision) return;
  state = next;
  if (state.told && !forgetting && !shelf.keep(state.kept)) warn();
}

async function stream(socket, files) {
  const total = files.reduce((sum, { blob }) => sum + blob.size, 0);
  let sent = 0;
  for (const { blob } of files)
    for (let start = 0; start < blob.size && socket.readyState === WebSocket.OPEN; start += CHUNK) {
      socket.send(await blob.slice(start, start + CHUNK).arrayBuffer());
      say(`Sending your table: ${Math.floor((100 * sent) / total)}%`);
      sent += CHUNK;
      while (socket.bufferedAmount > 4 * CHUNK && socket.readyState === WebSocket.OPEN) await pause(10);
    }
  if (socket.readyState === WebSocket.OPEN) say("Reading your table…");
}

// One request on a socket of its own. Null if that dropped.
function exchange(request, files) {
  const socket = socketTo(`table-socket?token=${state.token}`);
  const received = [];
  current.stopper.signal.onabort = () => socket.close();
  return new Promise((resolve, reject) => {
    socket.onopen = () => socket.send(JSON.stringify({ ...request, kept: shelf.kept() }));
    socket.onclose = () => resolve(null);
    socket.onmessage = ({ data }) => {
      const message = data instanceof Blob ? { blob: data } : JSON.parse(data);
      if (message.name !== undefined) received.push(message);
      else if (message.blob) Object.assign(received.at(-1), message);
      else if (message.waiting) say("Waiting for room on the server…");
      else if (message.ready) stream(socket, files).catch((error) => [reject(error), socket.close()]);
      else resolve({ ...message, received });
    };
  });
}

// After a failover the page soon brings another token, so a dropped request is worth repeating.
async function ask(request, files) {
  for (let tries = 0; tries < TRIES; tries++) {
    current.stopper.signal.throwIfAborted();
    const answer = await exchange(request, files);
    if (answer?.state.token === state.token) {
      adopt(answer.state);
      if (answer.refusal) throw new Refusal(answer.refusal, answer.passing);
      return answer.received;
    }
    current.stopper.signal.throwIfAborted();
    say("Connecting…");
    await pause(RETRY_MS);
  }
  throw new Refusal(UNREACHED, true);
}

function load(source, files) {
  const sizes = Object.fromEntries(files.map(({ name, blob }) => [name, blob.size]));
  return ask({ do: "load", source, sizes }, files);
}

function report(error, job) {
  const again = error.passing ? [button(() => retry(job), { class: "plain" }, "Try again")] : [];
  say(error instanceof Refusal ? error.message : "The file could not be opened.", ...again, dismissal("Close"));
}

// Jobs take turns. If one has changed anything, the page runs again, unless it is `quiet`.
function run(job, quiet = false) {
  jobs++;
  markBusy();
  queue = queue.then(async () => {
    const before = state;
    current = { stopper: new AbortController() };
    const error = await job().catch((error) => error);
    if (error instanceof Error && !current.stopper.signal.aborted) {
      refused ||= job === catchUp;
      report(error, job);
    } else if (!status.querySelector("button")) say("");
    current = null;
    if (quiet) page.revision = state.revision;
    else if (state.token !== before.token || state.revision !== before.revision) page.rerun();
    jobs--;
    markBusy();
  });
}

function retry(job) {
  refused = false;
  say("");
  run(job);
}

async function bringBack() {
  for (const source of state.missing) {
    current.source = source;
    const files = await shelf.files(source);
    await (files ? load(source, files) : ask({ do: "lose", source }));
  }
}

async function finishForgetting() {
  if (forgetting) await ask({ do: "forget" });
  forgetting = false;
}

async function catchUp() {
  await finishForgetting();
  if (!state.told && (page.waiting || shelf.kept().length)) await ask({ do: "tell" });
  for (const { source } of state.kept) {
    if (state.missing.includes(source) || (await shelf.files(source))) continue;
    const files = await ask({ do: "fetch", source });
    if (files.length && !(await shelf.store(source, files))) warn();
  }
  // An upload that waits its turn comes first.
  if (page.wanted && !refused && !uploads.size) await bringBack();
}

export function upload(chosen) {
  uploads.add(chosen);
  current?.stopper.abort();
  retry(async () => {
    uploads.delete(chosen);
    await finishForgetting();
    const source = shelf.newId();
    const files = chosen.map((file) => ({ name: file.name, blob: file }));
    let stored = true;
    try {
      if (chosen.reduce((sum, { size }) => sum + size, 0) <= state.limit) {
        // A copy, for the file itself may be moved or changed.
        for (const file of files) file.blob = new Blob([await file.blob.arrayBuffer()]);
        shelf.expect(source);
        stored = await shelf.store(source, files);
      }
      await load(source, files);
    } finally {
      shelf.expect(null);
    }
    if (!stored) warn();
  });
}

// The browser lets go at once, whether or not the server can be reached.
function forgetHere() {
  forgetting = true;
  current?.stopper.abort();
  const cleared = shelf.clear();
  retry(finishForgetting);
  return cleared;
}

export async function forget() {
  const sources = shelf.kept().map(({ source }) => source);
  await forgetHere();
  otherTabs.postMessage(sources);
}

// All storage was cleared. An open tab with another table puts that back.
otherTabs.onmessage = ({ data: forgotten }) => {
  if (!state?.told) return;
  if (state.kept.some(({ source }) => forgotten.includes(source))) forgetHere();
  else shelf.keep(state.kept);
};

// A download makes no run of the page, so nothing else would ask for a table that was set aside.
addEventListener("click", ({ target }) => {
  if (target.closest?.('[class*="st-key-save-table-"] button')) run(() => ask({ do: "tell" }).then(bringBack), true);
});

export default function ({ data: { wanted, waiting, ...told }, parentElement, setTriggerValue }) {
  const asksAnew = waiting && !page?.waiting;
  page = { ...told, wanted, waiting, rerun: () => setTriggerValue("changed", shelf.newId()) };
  parentElement.append(status);
  adopt(told);
  // The visitor has gone on without that table.
  if (current?.source && !(wanted && state.missing.includes(current.source))) current.stopper.abort();
  // The page ran before the last change, which it may have missed while it was not on screen.
  if (!jobs && told.revision < state.revision) page.rerun();
  if (asksAnew) retry(catchUp);
  else run(catchUp);
}
