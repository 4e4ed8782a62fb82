// Keeps a room's points in the canvas's drawing. An activity has what was `drawn` for each phone.

import { wordFor } from "./drawing.js";
import { takeBack } from "./entries.js";

const wordsIn = (drawing) => drawing.split(".")[0].match(/.{5}/g) ?? [];

// For the phones: with the lecturer's own examples, and without the room's.
export function planeOf({ scene: { editor, panels }, editor: { points } }, { drawn }) {
  const { box, axes } = panels.find(({ marks }) => marks.some(({ kind }) => kind === "examples")) ?? panels[0];
  const theirs = new Set(Object.values(drawn));
  const own = points.filter((point) => point.place !== undefined || !theirs.has(wordFor(point, editor.width)));
  return { box, axes, classes: editor.classes, points: own.map((point) => wordFor(point)).join("") };
}

// Whatever has landed since the last picture goes in as one edit. Returns whether anything changed.
export function land({ editor }, activity) {
  if (editor.open) return false;
  const { drawn, entries, isResumed } = activity;
  const present = new Set(wordsIn(editor.text));
  // The lecturer has erased these, unless they went with a change of data that has since been undone.
  const missing = Object.keys(drawn).filter((phone) => drawn[phone] && !present.has(drawn[phone]));
  for (const phone of missing) {
    if (!isResumed) takeBack(activity, phone);
    drawn[phone] = null;
  }
  activity.isResumed = false;
  const [gone, come] = [[], []];
  for (const [phone, [, point]] of Object.entries(entries)) {
    const word = point && wordFor({ x: point[0], y: point[1], c: point[2] }, editor.data.width);
    if (word === (drawn[phone] ?? null)) continue;
    if (drawn[phone]) gone.push(drawn[phone]);
    if (word) come.push(word);
    drawn[phone] = word;
  }
  if (!gone.length && !come.length) return missing.length > 0;
  editor.amend((drawing) => {
    const words = wordsIn(drawing);
    for (const word of gone) if (words.includes(word)) words.splice(words.indexOf(word), 1);
    return [[...words, ...come].join(""), ...drawing.split(".").slice(1)].join(".");
  });
  return true;
}
