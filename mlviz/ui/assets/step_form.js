// One step of a draft, as fields. Each field is one key of the step's table in the course file.

import { html, turnPage } from "./dom.js";

const MOST_OPTIONS = 8;

export function field(label, value, changed, attributes = {}) {
  const input = html(attributes.rows ? "textarea" : "input", { ...attributes, oninput: () => changed(input.value) });
  input.value = value ?? "";
  return html("label", { class: "field" }, html("span", {}, label), input);
}

export function menu(label, options, value, changed) {
  const select = html("select", { onchange: () => changed(select.value) });
  select.append(...options.map(([id, name]) => html("option", { value: id }, name)));
  select.value = value ?? "";
  return html("label", { class: "field" }, html("span", {}, label), select);
}

function viewOf({ lesson, link = "", settings = {} }) {
  const [path, query] = link.split("#")[0].split("?");
  const values = { ...Object.fromEntries(new URLSearchParams(query)), ...settings };
  return { slug: lesson ?? path.split("/").filter(Boolean).at(-1), values };
}

// What kind of step it is, and what it shows.
export function heading(step, lessons) {
  const { slug, values } = viewOf(step);
  const lesson = lessons.find((each) => each.slug === (step.tour ?? slug));
  if (step.tour) return [html("b", {}, "Tour"), lesson?.name ?? step.tour];
  if (step.question) return [html("b", {}, "Question"), lesson?.questions[step.question] ?? step.question];
  const kind = html("b", {}, "ask" in step ? "Question" : slug ? "View" : "Slide");
  if (!lesson) return [kind, slug ?? ""];
  const changes = Object.entries(values).map(([name, value]) => (name === "points" ? "a drawing" : `${name} ${value}`));
  const href = new URL(`${slug}?${new URLSearchParams(values)}`, document.baseURI);
  return [
    kind,
    html("a", { href, onclick: turnPage }, lesson.name),
    html("span", { class: "soft" }, changes.join(", ")),
  ];
}

function questionFields(step, set) {
  const choices = (options) => [["", "None: it is a poll"], ...options.map((option) => [option, option])];
  const answerMenu = (options, answer) =>
    menu("Right answer", choices(options), answer, (value) => set({ answer: value }));
  let answers = answerMenu(step.options ?? [], step.answer);
  let before = step.options ?? [];
  const retype = (text) => {
    const options = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    const { value } = answers.lastChild;
    // An answer that is being reworded stays the answer.
    const reworded = options.length === before.length ? options[before.indexOf(value)] : "";
    const answer = options.includes(value) ? value : (reworded ?? "");
    set({ options, answer });
    before = options;
    const stale = answers;
    answers = answerMenu(options, answer);
    stale.replaceWith(answers);
  };
  return [
    field("Question, in plain text", step.ask, (ask) => set({ ask }), { rows: 2 }),
    field(`Options, one a line (2 to ${MOST_OPTIONS})`, step.options?.join("\n"), retype, { rows: 3 }),
    answers,
    field("Why, shown with the answer", step.because, (because) => set({ because }), { rows: 2 }),
  ];
}

// `set(values)` changes the step's keys. An empty text takes its key away.
export function fields(step, lessons, set) {
  const { slug, values } = viewOf(step);
  const placeholder = lessons.find((each) => each.slug === (step.tour ?? slug))?.title;
  const title = field("Title", step.title, (value) => set({ title: value }), { placeholder, maxlength: 120 });
  const text = (label, rows) => field(label, step.text, (value) => set({ text: value }), { rows });
  if (step.tour || step.question) return [title];
  if ("ask" in step)
    return [...questionFields(step, set), title, text("Above the question: Markdown, with $mathematics$", 1)];
  if (!slug) return [title, text("Text: Markdown, with $mathematics$", 5)];
  const activity = slug === "darts" && values.part === "room" ? ["darts", "Throws darts"] : ["draw", "Draws on it"];
  const room = menu("An open room", [["", "Watches"], activity], step.room, (value) => set({ room: value }));
  return [title, text("Words with the picture", 1), room];
}
