// The course file that a lecturer is making. It stays in this browser.

import { keep, lastingStorage, recall } from "./storage.js";

export const KEY = "mlviz draft";
export const NOT_KEPT =
  "This browser has no place to keep the draft. Allow this site to store data, or download the file now.";

// Where storage is refused, it lasts as long as the page.
let unkept = null;

export function newLecture(lectures) {
  const ids = lectures.map(({ id }) => id.toLowerCase());
  let number = lectures.length + 1;
  while (ids.includes(`lecture-${number}`)) number++;
  return { id: `lecture-${number}`, title: `Lecture ${number}`, step: [] };
}

// `text` is the file that was opened, if one was; `lectures` are its tables, and `current` is the one being edited.
export const readDraft = () =>
  unkept ??
  recall(lastingStorage, KEY) ?? { version: 1, text: "", title: "My course", lectures: [newLecture([])], current: 0 };

// From what is stored just now, since another tab may have added to it. Returns whether it was kept.
export function editDraft(edit) {
  const draft = readDraft();
  edit(draft, draft.lectures[draft.current]);
  unkept = keep(lastingStorage, KEY, draft) ? null : draft;
  return !unkept;
}

export const draftLecture = (number) => readDraft().lectures[number - 1] ?? { title: "", step: [] };
