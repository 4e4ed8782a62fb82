// The course file that a lecturer is making. It stays in this browser.

import { keep, lastingStorage, recall, tabStorage } from "./storage.js";

export const KEY = "mlviz draft";
const HISTORY = "mlviz draft history";
const MOST_STATES = 30;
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

// The draft's earlier and later states. They outlast a visit to another page, as to play it.
export class History {
  kept = { past: [], future: [], now: readDraft(), ...recall(tabStorage, HISTORY) };

  // Makes one step of whatever has been done since the last: in a field, on another page, or in another tab.
  note() {
    const { past, now } = this.kept;
    if (JSON.stringify(now) !== JSON.stringify(readDraft())) this.become({ past: [...past, now], future: [] });
  }

  // From "past" to "future", or back.
  travel(from, to) {
    this.note();
    const { [from]: behind, [to]: ahead, now } = this.kept;
    if (!behind.length) return;
    editDraft((draft) => Object.assign(draft, behind.at(-1)));
    this.become({ [from]: behind.slice(0, -1), [to]: [...ahead, now] });
  }

  become(states) {
    this.kept = { ...states, past: states.past.slice(-MOST_STATES), now: readDraft() };
    // Of a large course, only the last few fit.
    for (const most of [MOST_STATES, 1])
      if (keep(tabStorage, HISTORY, { ...this.kept, past: this.kept.past.slice(-most) })) break;
  }
}
