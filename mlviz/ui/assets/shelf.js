// Where this browser keeps its visitor's table. docs/data.md defines what is stored.
// Each tab has a short record in localStorage, which is written at once; the files are in IndexedDB.

import { lastingStorage, tabStorage } from "./storage.js";

const PREFIX = "mlviz table ";
const MOST_FILES = 5;
const MOST_RECORDS = 30;

// crypto.randomUUID needs HTTPS, which a classroom's server may lack.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A duplicated tab inherits its twin's id, so a page takes one over only from a page that has left.
const inherited = tabStorage?.getItem("mlviz tab");
const tab = inherited && tabStorage.getItem("mlviz tab left") ? inherited : newId();
const arrive = () => [tabStorage?.setItem("mlviz tab", tab), tabStorage?.removeItem("mlviz tab left")];
arrive();
addEventListener("pageshow", arrive);
addEventListener("pagehide", () => tabStorage?.setItem("mlviz tab left", "1"));

// What this page has seen, which is all there is where storage is blocked or full.
const memory = { kept: null, files: new Map() };
// The source of an upload that the server has yet to answer.
let pending = null;

async function inStore(mode, act) {
  const opening = indexedDB.open("mlviz", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const transaction = database.target.result.transaction("files", mode);
  const request = act(transaction.objectStore("files"));
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  transaction.db.close();
  return request?.result;
}

// Newest first.
function records() {
  const keys = Object.keys(lastingStorage ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => ({ key, ...JSON.parse(lastingStorage.getItem(key)) })).sort((a, b) => b.at - a.at);
}

// This tab's table or, in a new tab, the one that was changed last.
export function kept() {
  const all = records();
  const of = (id) => all.find(({ key }) => key === PREFIX + id);
  return memory.kept ?? (of(tab) ?? of(inherited) ?? all[0])?.kept ?? [];
}

// Whether it will outlast a reload.
export function keep(entries) {
  memory.kept = entries;
  const upload = pending && !entries.some(({ source }) => source === pending);
  const all = upload
    ? [...entries.filter(({ usable }) => usable), { source: pending, recipe: null, usable: false }]
    : entries;
  for (const source of memory.files.keys())
    if (![...entries, ...all].some((entry) => entry.source === source)) memory.files.delete(source);
  try {
    const stored = JSON.parse(lastingStorage.getItem(PREFIX + tab));
    if (JSON.stringify(stored?.kept ?? []) === JSON.stringify(all)) return true;
    if (all.length) lastingStorage.setItem(PREFIX + tab, JSON.stringify({ at: Date.now(), kept: all }));
    else lastingStorage.removeItem(PREFIX + tab);
    // Another tab may have cleared them away.
    if (!stored) for (const [source, list] of memory.files) store(source, list);
  } catch {
    return !all.length;
  }
  sweep();
  return true;
}

// While an upload is under way, a reload finds both it and the table that it may replace.
export function expect(source) {
  pending = source;
  return keep(kept());
}

// Drops the oldest records, and the files that no record names.
function sweep() {
  const named = () => {
    let sources = new Set();
    records().forEach(({ key, kept }, place) => {
      const more = new Set([...sources, ...kept.map(({ source }) => source)]);
      if (more.size > MOST_FILES || place >= MOST_RECORDS) lastingStorage.removeItem(key);
      else sources = more;
    });
    return sources;
  };
  return inStore("readwrite", (store) => {
    store.getAllKeys().onsuccess = ({ target }) => {
      const sources = named();
      for (const source of target.result) if (!sources.has(source)) store.delete(source);
    };
  }).catch(() => {});
}

// A source's files, as a list of {name, blob}.
export async function files(source) {
  const list = memory.files.get(source) ?? (await inStore("readonly", (all) => all.get(source)).catch(() => null));
  if (list) memory.files.set(source, list);
  return list;
}

// Whether they will outlast a reload.
export function store(source, list) {
  memory.files.set(source, list);
  return inStore("readwrite", (files) => files.put(list, source)).then(
    () => true,
    () => false,
  );
}

export function clear() {
  [memory.kept, pending] = [[], null];
  memory.files.clear();
  for (const { key } of records()) lastingStorage.removeItem(key);
  return sweep();
}
