// The page on which a lecture is made. The server only checks the draft, and writes it as a file.

import { button, counted, html, turnPage, write } from "./dom.js";
import { editDraft, History, KEY, NOT_KEPT, newLecture, readDraft } from "./drafts.js";
import { fetched, reporting, saved } from "./post.js";
import { field, fields, heading, menu } from "./step_form.js";

const CHECK_MS = 500;
const FILE_BYTES = 1_000_000;
const HOW =
  "On any lesson, set up a view and press Add to lecture. The draft stays in this browser until you download it.";

const plain = (words, onclick, more) => button(onclick, { class: "plain", ...more }, words);

function asId(typed, others) {
  const id =
    typed
      .trim()
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+/, "")
      .slice(0, 57) || "lecture";
  const taken = (each) => others.some((other) => other.id.toLowerCase() === each.toLowerCase());
  let free = id;
  for (let number = 2; taken(free); number++) free = `${id}-${number}`;
  return free;
}

class Builder {
  element = html("section", { class: "builder" });
  status = html("p", { class: "status", role: "status" });
  history = new History();
  undoer = plain("Undo", () => this.travel("past", "future"));
  redoer = plain("Redo", () => this.travel("future", "past"));

  constructor(lessons) {
    this.lessons = lessons;
    const onStorage = ({ key }) => {
      if (!this.element.isConnected) return removeEventListener("storage", onStorage);
      if (key === KEY) this.draw();
    };
    addEventListener("storage", onStorage);
    this.element.onchange = () => this.history.note();
    this.draw();
  }

  // For typing, which must leave the fields as they are.
  edit(change) {
    if (!editDraft(change)) this.status.textContent = NOT_KEPT;
    this.undoer.disabled = false;
    this.checkSoon(CHECK_MS);
  }

  // `focus` finds what is to have the focus afterwards.
  rebuild(change, focus) {
    this.history.note();
    this.status.textContent = "";
    this.edit(change);
    this.draw();
    if (focus) this.element.querySelector(focus)?.focus();
  }

  travel(from, to) {
    this.history.travel(from, to);
    this.status.textContent = "";
    this.draw();
  }

  add(step) {
    this.rebuild((_, lecture) => lecture.step.push(step), "li:last-child :is(input, textarea)");
  }

  draw() {
    this.history.note();
    this.undoer.disabled = !this.history.kept.past.length;
    this.redoer.disabled = !this.history.kept.future.length;
    const draft = readDraft();
    const lecture = draft.lectures[draft.current];
    this.list = html("ol", {}, ...lecture.step.map((step, place) => this.row(step, place, lecture.step.length)));
    this.element.replaceChildren(
      html("h2", {}, "Make a lecture"),
      html("p", { class: "soft" }, HOW),
      this.naming(draft, lecture),
      html("div", { class: "actions" }, html("div", { class: "row" }, ...this.actions(draft, lecture)), this.status),
      this.list,
      html("div", { class: "row adding" }, ...this.adding()),
    );
    this.checkSoon(0);
  }

  naming(draft, lecture) {
    const titles = [
      ...draft.lectures.map(({ title }, place) => [place, title]),
      [draft.lectures.length, "A new lecture…"],
    ];
    const chooser = menu("Lecture", titles, draft.current, (place) =>
      this.rebuild((each) => {
        each.current = Number(place);
        each.lectures[each.current] ??= newLecture(each.lectures);
      }, "select"),
    );
    const retitle = (title) => {
      this.edit((_, each) => Object.assign(each, { title: title.trim() || "Untitled" }));
      chooser.lastChild.selectedOptions[0].textContent = title;
    };
    const others = draft.lectures.filter((other) => other !== lecture);
    const rename = (typed) => this.edit((_, each) => Object.assign(each, { id: asId(typed, others) }));
    const id = field("Its id, for links", lecture.id, rename);
    id.onchange = ({ target }) => Object.assign(target, { value: asId(target.value, others) });
    const rebrand = (title) => this.edit((each) => Object.assign(each, { title: title.trim() || "My course" }));
    const course = field("Course", draft.title, rebrand);
    return html("div", { class: "naming" }, course, chooser, field("Its title", lecture.title, retitle), id);
  }

  actions(draft, lecture) {
    const current = () => readDraft().lectures[draft.current];
    const needsSteps = { disabled: lecture.step.length ? null : "" };
    const page = () =>
      reporting(this.status, "Computing every view…", () =>
        saved("lectures/handout", { draft: current() }, `${current().id}.html`),
      );
    const file = html("input", { type: "file", accept: ".toml,text/plain", onchange: () => this.open(file) });
    const remove = () =>
      this.rebuild((each) => {
        each.lectures.splice(each.current, 1);
        Object.assign(each, { current: 0, lectures: each.lectures.length ? each.lectures : [newLecture([])] });
      });
    return [
      lecture.step.length ? this.playLink("Play", draft.current, "primary") : "",
      plain("Download the course file", () => reporting(this.status, "Writing…", () => this.download())),
      plain("Download as one page", page, needsSteps),
      html("label", { class: "opener" }, "Open a course file", file),
      plain("Remove this lecture", remove, needsSteps),
      this.undoer,
      this.redoer,
    ];
  }

  playLink(words, lecture, look) {
    return html(
      "a",
      { class: look, href: new URL(`lecture?draft=${lecture + 1}&step=1`, document.baseURI), onclick: turnPage },
      words,
    );
  }

  adding() {
    const { lessons } = this;
    const picker = (label, options, make) =>
      menu(label, [["", "Choose…"], ...options], "", (value) => this.add(make(value)));
    const names = lessons.map(({ slug, name }) => [slug, name]);
    const questions = lessons.flatMap(({ slug, name, questions: own }) =>
      Object.entries(own).map(([id, prompt]) => [`${slug} ${id}`, `${name}: ${prompt}`]),
    );
    return [
      plain("Add a slide", () => this.add({})),
      plain("Add a question", () => this.add({ ask: "", options: [] })),
      picker("Add a lesson's opening view", names, (lesson) => ({ lesson })),
      picker("Add a lesson's tour", names, (tour) => ({ tour })),
      picker("Add a lesson's question", questions, (both) => ({
        lesson: both.split(" ")[0],
        question: both.split(" ")[1],
      })),
    ];
  }

  row(step, place, count) {
    const set = (values) =>
      this.edit((_, { step: steps }) => {
        Object.assign(steps[place], values);
        for (const key of Object.keys(values)) if (values[key] === "" && key !== "ask") delete steps[place][key];
      });
    const tool = (words, name, change, to, isOff) => {
      const act = () => this.rebuild((_, { step: steps }) => change(steps), `[aria-label="${name} step ${to + 1}"]`);
      return plain(words, act, { "aria-label": `${name} step ${place + 1}`, title: name, disabled: isOff ? "" : null });
    };
    const move = (to) => (steps) => steps.splice(to, 0, ...steps.splice(place, 1));
    const tools = html(
      "div",
      { class: "row" },
      this.playLink("Play from here", readDraft().current, "from-here"),
      tool("↑", "Move up", move(place - 1), place - 1, place === 0),
      tool("↓", "Move down", move(place + 1), place + 1, place === count - 1),
      tool("Copy", "Copy", (steps) => steps.splice(place, 0, structuredClone(step)), place + 1),
      tool("Remove", "Remove", (steps) => steps.splice(place, 1), place),
    );
    return html(
      "li",
      {},
      html("header", {}, html("p", {}, html("b", {}, `${place + 1}`), ...heading(step, this.lessons)), tools),
      html(
        "div",
        { class: "fields" },
        ...fields(step, this.lessons, set),
        html("div", { class: "slide preview", inert: "" }),
      ),
      html("p", { class: "complaint", role: "alert" }),
    );
  }

  checkSoon(delay) {
    clearTimeout(this.timer);
    this.element.setAttribute("aria-busy", true);
    this.timer = setTimeout(() => this.check(this.timer), delay);
  }

  // Shows each step's fault, and each slide as it will look.
  async check(turn) {
    const { lectures, current } = readDraft();
    const lecture = lectures[current];
    const none = { steps: [], faults: {} };
    const refused = (error) => {
      this.status.textContent = error.message;
      return none;
    };
    const { steps, faults } = lecture.step.length
      ? await fetched("lectures/steps", { draft: lecture }).catch(refused)
      : none;
    if (turn !== this.timer) return;
    for (const [place, row] of [...this.list.children].entries()) {
      const first = steps.findIndex(({ entry }) => entry === place + 1);
      const link = row.querySelector(".from-here");
      row.querySelector(".complaint").textContent = faults[place + 1]?.replace(/^Step \d+: /, "") ?? "";
      write(row.querySelector(".preview"), steps[first]?.view ? "" : steps[first]?.text);
      link.search = new URLSearchParams({ draft: current + 1, step: first + 1 });
      link.hidden = first < 0;
    }
    this.element.removeAttribute("aria-busy");
  }

  // Even with faults, so that no work is ever locked in here.
  async download() {
    const { text, title, lectures: all } = readDraft();
    const lectures = all.filter(({ step }) => step.length);
    await saved("lectures/file", { text, title, lectures }, "course.toml");
    const faulty = [];
    for (const lecture of lectures) {
      const count = Object.keys((await fetched("lectures/steps", { draft: lecture })).faults).length;
      if (count) faulty.push(`“${lecture.title}” has ${counted(count, "step")} to mend.`);
    }
    this.status.textContent = faulty.length
      ? `Downloaded, but ${faulty.join(" ")}`
      : "Downloaded. Serve it with: mlviz serve --course course.toml";
  }

  open(input) {
    const [file] = input.files;
    // So that the same file can be opened again.
    input.value = "";
    reporting(this.status, "Reading…", async () => {
      const opened = await fetched("lectures/open", file.slice(0, FILE_BYTES + 1));
      const lectures = opened.lectures.length ? opened.lectures : [newLecture([])];
      this.rebuild((draft) => Object.assign(draft, opened, { lectures, current: 0 }));
      this.status.textContent = `Opened ${file.name}. Undo brings back the draft that you had.`;
    });
  }
}

export default function ({ data: lessons, parentElement }) {
  parentElement.builder ??= parentElement.appendChild(new Builder(lessons).element);
}
