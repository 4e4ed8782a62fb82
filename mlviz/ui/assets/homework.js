// The card of a homework: who is working, one task at a time, and the hand-in.

import { Card, markup } from "./card.js";
import { button, counted, download, html, refresh } from "./dom.js";
import { Work } from "./work.js";

const UNKEPT = "This browser is not keeping your work. Download your hand-in before you close this tab.";
const REPLACE = "This browser has other answers under that id. Replace them with the file's?";

const points = ({ points }) => (points ? counted(points, "point") : "");

class Homework extends Card {
  ownsAddress = true;
  trouble = html("div", { role: "alert" });
  status = html("div");

  constructor(parent, homework) {
    super(parent);
    Object.assign(this, { homework, work: new Work(homework) });
    this.body.prepend(this.trouble);
    // Another tab has worked on this task. This one keeps nothing more, and catches up when it is touched.
    addEventListener("storage", ({ key }) => {
      if (this.current && key?.endsWith(this.work.keyOf(this.current))) this.isBehind = true;
    });
    const catchUp = () => this.isBehind && this.element.isConnected && this.go(this.place);
    for (const name of ["focus", "pointermove", "pointerdown", "keydown"]) addEventListener(name, catchUp, true);
  }

  // A task by its place; one past the last is the hand-in. `tell` has the page show its view.
  go(place) {
    const { work, homework } = this;
    this.place = Math.min(place, homework.tasks.length);
    this.current = work.student ? homework.tasks[this.place] : undefined;
    [this.name, this.told, this.isBehind] = [Date.now(), null, false];
    work.write("place", this.place);
    const settings = this.current && (work.of(this.current).settings ?? {});
    this.tell(
      this.current?.hasView ? { name: this.name, student: work.student, task: this.current.id, settings } : null,
    );
    this.element.classList.toggle("alone", !this.current?.hasView);
    for (const part of [this.head, this.words, this.task, this.controls, this.foot]) part.replaceChildren();
    if (!work.student) this.askWho();
    else if (this.current) this.showTask();
    else this.showHandIn();
    this.body.scrollTop = 0;
    this.complain();
  }

  complain(words = this.work.unkept.size ? UNKEPT : "") {
    refresh(this.trouble, words, () => [html("p", { class: "complaint" }, words)]);
  }

  keep(news) {
    if (!this.isBehind) this.work.keep(this.current, news);
    this.complain();
  }

  opener() {
    const onchange = async ({ target }) => {
      try {
        await this.work.open(target.files[0], () => confirm(REPLACE));
        this.go(this.homework.tasks.length);
      } catch (error) {
        this.complain(error.message);
      }
      target.value = "";
    };
    return html("label", { class: "opener" }, "Go on from a hand-in", html("input", { type: "file", onchange }));
  }

  askWho() {
    const { title, text, form } = this.homework;
    const field = html("input", { required: "", maxlength: form.id, autocapitalize: "none", spellcheck: false });
    const onsubmit = (event) => {
      event.preventDefault();
      this.work.become(field.value);
      this.go(0);
    };
    const start = html("button", { class: "primary" }, "Start");
    const why = "Type it just as your course has it: your numbers follow from it. Your work stays in this browser.";
    this.words.append(html("h1", {}, title), text && html("p", { class: "prompt" }, text));
    const who = html("form", { class: "sheet", onsubmit }, html("label", {}, "Your student id", field), start);
    this.task.append(who, html("p", { class: "aside" }, why), this.opener());
  }

  showTask() {
    const { current: task, place, homework } = this;
    const last = place + 1 === homework.tasks.length;
    const heading = [`Task ${place + 1} of ${homework.tasks.length}`, points(task)].filter(Boolean).join(" · ");
    this.head.append(
      html("b", {}, heading),
      button(() => this.go(Infinity), { class: "quiet" }, "All tasks"),
    );
    this.words.append(html("p", { class: "prompt" }, task.prompt));
    this.task.append(task.kind === "goal" ? this.status : this.field());
    const asides = {
      number: task.free.length > 0 && "The number asked for is that of the view as it opens.",
      written: task.hasView && "Only your words are handed in, not the view.",
    };
    if (asides[task.kind]) this.task.append(html("p", { class: "aside" }, asides[task.kind]));
    if (task.hint) this.task.append(html("details", {}, html("summary", {}, "A hint?"), task.hint));
    this.showGoal();
    const reset = () => {
      if (task.kind === "goal" && !confirm("Put this task's view back as it began?")) return;
      this.keep({ settings: undefined, reached: undefined });
      this.go(place);
    };
    this.foot.append(
      button(() => this.go(place - 1), { disabled: place ? null : "" }, "Back"),
      task.hasView ? button(reset, {}, "Reset view") : "",
      button(() => this.go(place + 1), { class: "onward primary" }, last ? "Finish" : "Next"),
    );
  }

  field() {
    const { form } = this.homework;
    const isNumber = this.current.kind === "number";
    const field = isNumber
      ? html("input", { maxlength: form.digits, autocomplete: "off" })
      : html("textarea", { maxlength: form.answer, rows: 5 });
    const doubt = html("small", {}, "Type just a number, such as 57, 0.85 or 85%.");
    const check = () => {
      doubt.hidden = !isNumber || !field.value.trim() || new RegExp(form.number).test(field.value);
    };
    field.value = this.work.of(this.current).value ?? "";
    field.oninput = () => {
      this.keep({ value: field.value });
      check();
    };
    check();
    return html("div", { class: "sheet" }, html("label", {}, "Your answer", field), doubt);
  }

  showGoal() {
    const { told } = this;
    const reached = () => markup("p", { class: "box reached" }, `<b>✓ Goal reached.</b> ${told.task}`);
    const waiting = () => html("p", { class: "box" }, "Not there yet. The view that you leave is your answer.");
    refresh(this.status, [told?.reached, told?.task], () => [told?.reached ? reached() : waiting()]);
  }

  stateOf(task) {
    const { reached } = this.work.of(task);
    if (!this.work.answer(task)) return "Not answered";
    if (task.kind !== "goal" || reached === undefined) return "✓ Answered";
    return reached ? "✓ Goal reached" : "Goal not reached";
  }

  showHandIn() {
    const { work, homework } = this;
    const line = (task, i) =>
      html(
        "li",
        {},
        button(() => this.go(i), {}, html("span", {}, task.prompt), html("b", {}, this.stateOf(task))),
      );
    const leave = () => {
      work.become("");
      this.go(0);
    };
    const name = `${homework.id}-${work.student.replace(/[^\p{L}\p{N}-]+/gu, "_")}.json`;
    const save = () => download(new Blob([work.handIn], { type: "application/json" }), name);
    this.head.append(
      html("span", {}, "Working as ", html("b", {}, work.student)),
      button(leave, { class: "quiet" }, "Change id"),
    );
    this.words.append(html("h1", {}, homework.title), html("ol", { class: "sheet" }, ...homework.tasks.map(line)));
    const how = "Nothing is sent from here. Download your hand-in, and give that file to your course.";
    this.task.append(html("p", { class: "aside" }, how), this.opener());
    this.foot.append(button(save, { class: "onward primary" }, "Download your hand-in"));
  }

  // The last task's stage lingers until the page has been drawn again.
  leads(stage) {
    return !!(this.current && stage.parent.closest(`.st-key-stage-task-${this.name}`));
  }

  show(stage, { picture }) {
    if (!this.leads(stage)) return false;
    this.told = picture?.told ?? (picture ? null : this.told);
    this.showGoal();
    stage.wire.onSet = () => this.leads(stage) && this.keepView(stage.wire);
    this.keepView(stage.wire);
    return true;
  }

  // What the hand has done counts at once, for the student may leave before the server has answered.
  keepView(wire) {
    const { link, unlinked, complaints, picture, progress } = wire.latest;
    const given = Object.entries({ ...link, ...unlinked, ...wire.pending }).filter(([, value]) => value !== null);
    const settings = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
    const reached = wire.answered && !progress ? picture?.told?.reached : undefined;
    this.status.classList.toggle("unsure", reached === undefined);
    // Only opening a view is no answer, and never undoes one that the server could not take.
    const saved = this.work.of(this.current).settings;
    if (wire.hasChanged || (this.current.kind === "written" && !complaints)) this.keep({ settings, reached });
    else if (reached || (saved && reached === false)) this.keep({ settings: saved ?? settings, reached });
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const isNew = !parentElement.card;
  parentElement.card ??= new Homework(parentElement, data);
  const { card } = parentElement;
  card.tell = (at) => setStateValue("at", at);
  if (isNew) card.go(card.work.read("place") ?? 0);
}
