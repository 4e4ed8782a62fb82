// Where this browser keeps its visitor's table. docs/data.md defines what is stored.
// Each tab has a short record in localStorage, which is written at once; the files are in IndexedDB.

import { lastingStorage, tabStorage } from "./storage.js";

const PREFIX = "mlviz table ";
const MOST_FILES = 5;
const MOST_RECORDS = 30;

// crypto.randomUUID needs HTTPS, which a classroom's server may lack.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const tab = tabStorage?.getItem("mlviz tab") ?? newId();
tabStorage?.setItem("mlviz tab", tab);
// What this page has seen, which is all there is where storage is blocked or full.
const memory = { kept: null, files: new Map() };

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
  return memory.kept ?? (all.find(({ key }) => key === PREFIX + tab) ?? all[0])?.kept ?? [];
}

// Whether it will outlast a reload.
export function keep(entries) {
  const same = JSON.stringify(entries) === JSON.stringify(memory.kept);
  memory.kept = entries;
  for (const source of memory.files.keys())
    if (!entries.some((entry) => entry.source === source)) memory.files.delete(source);
  try {
    if (!entries.length) lastingStorage.removeItem(PREFIX + tab);
    else if (!same) lastingStorage.setItem(PREFIX + tab, JSON.stringify({ at: Date.now(), kept: entries }));
  } catch {
    return !entries.length;
  }
  if (!same) sweep();
  return true;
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
  return memory.files.get(source) ?? (await inStore("readonly", (store) => store.get(source)).catch(() => null));
}

export async function has(source) {
  return memory.files.has(source) || Boolean(await files(source));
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
  memory.kept = [];
  memory.files.clear();
  for (const { key } of records()) lastingStorage.removeItem(key);
  return sweep();
}
