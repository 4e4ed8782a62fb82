// Sends the visitor's table to their session, and again whenever the server has lost it or set it aside.
// ui/table_socket.py is the other half.

import { button, html } from "./dom.js";
import * as shelf from "./shelf.js";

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
// What a refusal offers to try again. Meanwhile nothing is sent unasked.
let refused = null;
let warned = false;

class Refusal extends Error {}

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
  if (state.told && !shelf.keep(state.kept)) warn();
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
  const address = new URL(`table-socket?token=${state.token}`, document.baseURI).href.replace("http", "ws");
  const socket = new WebSocket(address);
  const received = [];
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
    const answer = await exchange(request, files);
    if (answer?.state.token === state.token) {
      adopt(answer.state);
      if (answer.refusal) throw new Refusal(answer.refusal);
      return answer.received;
    }
    say("Connecting…");
    await pause(RETRY_MS);
  }
  throw new Refusal(UNREACHED);
}

function load(source, files) {
  const sizes = Object.fromEntries(files.map(({ name, blob }) => [name, blob.size]));
  return ask({ do: "load", source, sizes }, files);
}

// Jobs take turns. If one has changed anything, the page runs again, unless it is `quiet`.
function run(job, quiet = false) {
  jobs++;
  markBusy();
  queue = queue.then(async () => {
    const before = state;
    try {
      await job();
      if (!refused && !status.querySelector("button")) say("");
    } catch (error) {
      refused = job;
      const again = button(() => retry(job), { class: "plain" }, "Try again");
      say(error instanceof Refusal ? error.message : "The file could not be opened.", again, dismissal("Close"));
    }
    if (quiet) page.revision = state.revision;
    else if (state.token !== before.token || state.revision !== before.revision) page.rerun();
    jobs--;
    markBusy();
  });
}

function retry(job) {
  refused = null;
  say("");
  run(job);
}

async function bringBack() {
  for (const source of state.missing) {
    const files = await shelf.files(source);
    await (files ? load(source, files) : ask({ do: "lose", source }));
  }
}

async function catchUp() {
  if (!state.told && (page.waiting || shelf.kept().length)) await ask({ do: "tell" });
  if (page.wanted && refused !== catchUp) await bringBack();
  for (const { source } of state.kept) {
    if (state.missing.includes(source) || (await shelf.has(source))) continue;
    const files = await ask({ do: "fetch", source });
    if (files.length && !(await shelf.store(source, files))) warn();
  }
}

export function upload(chosen) {
  retry(async () => {
    const source = shelf.newId();
    const files = chosen.map((file) => ({ name: file.name, blob: file }));
    await load(source, files);
    // A copy, for the file itself may be moved or changed.
    for (const file of files) file.blob = new Blob([await file.blob.arrayBuffer()]);
    if (!(await shelf.store(source, files))) warn();
  });
}

async function forgetHere() {
  await shelf.clear();
  await ask({ do: "forget" });
  await shelf.clear();
}

export function forget() {
  otherTabs.postMessage("forget");
  retry(forgetHere);
}

otherTabs.onmessage = () => state && retry(forgetHere);

// A download makes no run of the page, so nothing else would ask for a table that was set aside.
addEventListener("click", ({ target }) => {
  if (target.closest?.('[class*="st-key-save-table-"] button')) run(() => ask({ do: "tell" }).then(bringBack), true);
});

export default function ({ data: { wanted, waiting, ...told }, parentElement, setTriggerValue }) {
  const asksAnew = waiting && !page?.waiting;
  page = { ...told, wanted, waiting, rerun: () => setTriggerValue("changed", shelf.newId()) };
  parentElement.append(status);
  adopt(told);
  // The page ran before the last change, which it may have missed while it was not on screen.
  if (!jobs && told.revision < state.revision) page.rerun();
  if (asksAnew) retry(catchUp);
  else run(catchUp);
}
