// A student's work on one homework: in this browser, and as the file that they hand in.

import { keep, lastingStorage } from "./storage.js";

const isTable = (value) => !!value && typeof value === "object" && !Array.isArray(value);
const sameStudent = (id) =>
  id
    .normalize("NFC")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .toLowerCase();

export class Work {
  // What the browser would not store.
  unkept = new Map();

  constructor(homework) {
    this.homework = homework;
    this.prefix = `mlviz homework ${location.pathname} ${homework.id.toLowerCase()}`;
    this.student = this.read("student") ?? "";
  }

  read(key) {
    return JSON.parse(this.unkept.get(key) ?? lastingStorage?.getItem(`${this.prefix} ${key}`) ?? null);
  }

  write(key, value) {
    if (keep(lastingStorage, `${this.prefix} ${key}`, value)) this.unkept.delete(key);
    else this.unkept.set(key, JSON.stringify(value));
  }

  become(student) {
    this.student = student.trim();
    this.write("student", this.student);
  }

  // Each task is kept by itself, so that two tabs on different tasks never undo each other's.
  keyOf(task, student = this.student) {
    return JSON.stringify([sameStudent(student), task.id]);
  }

  of(task, student) {
    return this.read(this.keyOf(task, student)) ?? {};
  }

  keep(task, news) {
    this.write(this.keyOf(task), { ...this.of(task), ...news });
  }

  // The free settings, or the text. Undefined if there is none yet.
  answer(task, { value, settings } = this.of(task)) {
    if (task.kind !== "goal") return value?.trim() ? { value } : undefined;
    const free = Object.entries(settings ?? {}).filter(([name]) => task.free.includes(name));
    return settings && { settings: Object.fromEntries(free.sort()) };
  }

  get handIn() {
    const { form, id, tasks } = this.homework;
    const answers = Object.fromEntries(tasks.map((task) => [task.id, this.answer(task)]));
    const file = { format: form.format, version: form.version, homework: id, student: this.student, answers };
    return JSON.stringify(file, null, 1);
  }

  // Goes on from a hand-in. Throws an Error that says why it cannot.
  async open(file, mayReplace) {
    const { form, id, tasks } = this.homework;
    if (file.size > form.bytes) throw new Error("That file is too large to be a hand-in.");
    const found = await new Response(file).json().catch(() => null);
    if (found?.format !== form.format || !isTable(found.answers))
      throw new Error("That is no mlviz hand-in, or it is damaged. Choose the file that you downloaded here.");
    if (found.version !== form.version) throw new Error("That hand-in is from a later release of mlviz.");
    if (String(found.homework).toLowerCase() !== id.toLowerCase())
      throw new Error("That hand-in is for another homework.");
    const { student } = found;
    if (typeof student !== "string" || !student.trim() || student.length > form.id)
      throw new Error("That hand-in is damaged: it has no student id.");
    const given = tasks.map((task) => [task, sound(found.answers[task.id])]).filter((pair) => this.answer(...pair));
    const differs = ([task, saved]) => {
      const here = this.answer(task, this.of(task, student));
      return here && JSON.stringify(here) !== JSON.stringify(this.answer(task, saved));
    };
    if (given.some(differs) && !mayReplace()) return;
    this.become(student);
    for (const [task, saved] of given) this.keep(task, { ...saved, reached: undefined });
  }
}

function sound(answer) {
  if (["string", "number"].includes(typeof answer?.value)) return { value: String(answer.value) };
  if (!isTable(answer?.settings)) return {};
  return {
    settings: Object.fromEntries(Object.entries(answer.settings).map(([name, value]) => [name, String(value)])),
  };
}
