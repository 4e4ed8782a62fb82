// The live canvas: draws the Scene that the server sends, and sends back changed settings.

import { Stepper } from "./controls.js";
import { button, glyph, html, refresh } from "./dom.js";
import { Editor } from "./editor.js";
import { layout } from "./layout.js";
import { Panel } from "./panel.js";
import { tabStorage } from "./storage.js";

const HOVER_MS = 90;
const LEAST_HEIGHT = 340;
// On a phone, a step's words lie under its picture, and both are to be in view.
const LEAST_OVER_CARD = 240;
const LEAST_FRAMED = 120;
const FINDING_MARGIN = 9;
const TAKES_KEYS = "textarea, select, input:not([type=range], [type=radio], [type=checkbox]), [role=dialog], dialog";

const scrolledBy = (element) => (element ? element.scrollTop + scrolledBy(element.parentElement) : 0);

const panelIds = (scene) => scene.panels.map(({ id }) => id).join();

export class Canvas {
  panels = [];
  editor = new Editor(this);
  buttons = html("div", { class: "group" });
  legend = html("div", { class: "group legend" });
  area = html("div", { class: "panels" });
  listeners = new AbortController();

  // It fills a `frame`, if there is one. Otherwise it goes above `below`, the finding, and leaves room for that.
  constructor({ wire, below, keys, step, frame }) {
    Object.assign(this, { wire, below, step, frame, bar: html("div", { class: "bar" }), stepper: new Stepper(wire) });
    this.bar.append(...this.editor.groups, this.buttons, this.stepper.element, this.legend);
    this.element = html("div", { class: "canvas", role: "group" }, this.bar, this.area);
    frame ? frame.append(this.element) : below.before(this.element);
    const { signal } = this.listeners;
    keys.addEventListener("keydown", (event) => this.onKey(event), { signal });
    // Whatever is pressed next acts on the step that is showing.
    const pause = ({ target }) => this.stepper.element.contains(target) || this.stepper.pause();
    addEventListener("pointerdown", pause, { signal, capture: true });
    addEventListener("pointerdown", ({ target }) => this.shutTrays(target), { signal, capture: true });
    addEventListener("resize", () => this.draw(), { signal });
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
    this.resizes.observe(this.bar);
  }

  close() {
    this.listeners.abort();
    this.resizes.disconnect();
    this.element.remove();
  }

  shutTrays(pressed = null) {
    for (const { tools } of this.panels) if (!tools.has(pressed)) tools.open(false);
  }

  // Other panels would move the plane from under the hand. They come with the gesture's last answer.
  wouldJump(scene) {
    return this.editor.unsettled && panelIds(scene) !== panelIds(this.scene);
  }

  // If it `waits`, the caller has yet to find it its room.
  update(scene, answer, waits = false) {
    this.scene = scene;
    this.element.setAttribute("aria-label", scene.description);
    this.editor.update(scene.editor);
    this.rescue(scene.editor, answer);
    if (!answer.moving && this.wire.idle) this.stepper.stop();
    this.stepper.update(scene.stepper);
    const entry = (key) => html("span", { class: "key" }, glyph(key), key.label);
    refresh(this.legend, scene.legend, (keys) => keys.map(entry));
    const labels = scene.buttons.map(({ label }) => label);
    const offer = (label, i) => button(() => this.wire.set(this.scene.buttons[i].pick), {}, label);
    refresh(this.buttons, labels, () => labels.map(offer));
    this.drawn = null;
    if (!waits) this.draw();
  }

  // A drawing too long for the link is kept in the tab, and handed to a server that never saw it.
  rescue(editor, { unlinked }) {
    if (!editor || !tabStorage) return;
    const key = `mlviz drawing ${location.pathname}`;
    const kept = JSON.parse(tabStorage.getItem(key));
    if (editor.setting in unlinked) tabStorage.setItem(key, JSON.stringify(editor));
    else if (this.wire.hasChanged) tabStorage.removeItem(key);
    else if (kept?.base === editor.base && !editor.value && this.wire.idle)
      this.wire.set({ [editor.setting]: kept.value });
  }

  arranged() {
    const style = getComputedStyle(this.element);
    const zoom = Number(style.getPropertyValue("--zoom"));
    const scrolled = scrolledBy(this.element);
    const { width } = this.area.getBoundingClientRect();
    const top = this.area.getBoundingClientRect().top - (this.lowered ?? 0);
    const pixels = (name) => parseFloat(style.getPropertyValue(name));
    if (this.frame) {
      const free = this.frame.clientHeight - (top - this.element.getBoundingClientRect().top);
      return layout(this.scene, width, pixels("--room") || Math.max(free, LEAST_FRAMED), zoom, !pixels("--scrolls"));
    }
    // A notebook has no first screen to fill, and says how much room there is.
    const covered = pixels("--card") || 0;
    const room = pixels("--room") || innerHeight - (top + scrolled) - covered - this.reserve(pixels("--below"));
    const least = covered ? LEAST_OVER_CARD : LEAST_HEIGHT;
    const { places, height } = layout(this.scene, width, Math.max(room, least), zoom, !!pixels("--led"));
    // With no finding under it, the picture sits nearer the middle of its room.
    this.lowered = pixels("--led") && !this.below.firstChild ? Math.round(Math.max(0, room - height) / 3) : 0;
    this.area.style.top = `${this.lowered}px`;
    return { places, height };
  }

  draw() {
    if (!this.element.isConnected) return;
    const { places, height } = this.arranged();
    const arrangement = JSON.stringify(places);
    if (this.scene === this.drawn?.scene && arrangement === this.drawn.arrangement) return;
    this.drawn = { scene: this.scene, arrangement };
    while (this.panels.length > places.length) this.panels.pop().element.remove();
    this.scene.panels.forEach((data, i) => {
      this.panels[i] ??= new Panel(this);
      this.panels[i].update(data, places[i]);
      this.panels[i].drawExamples();
    });
    this.area.style.height = `${height + Math.max(0, ...this.panels.map((panel) => panel.overhang))}px`;
  }

  // The height kept free for the finding. It only grows, and never under the hand, so that panels hold still.
  reserve(least) {
    const view = [innerWidth, innerHeight, least, panelIds(this.scene), !this.below.firstChild].join();
    if (view !== this.reserved?.view) this.reserved = { view, height: least };
    const needs = FINDING_MARGIN + (this.below.firstElementChild?.offsetHeight ?? 0);
    if (!this.element.matches(":active")) this.reserved.height = Math.max(this.reserved.height, needs);
    return this.reserved.height;
  }

  // A spot of a diagram is no spot of the plane.
  asks(panel) {
    return this.scene.probe && "fitted" in panel.data;
  }

  // Asks why at a spot, once the pointer has lingered: a click should never queue behind a hover.
  hover(panel, spot) {
    if (!this.asks(panel)) return;
    this.hovered = { panel, spot };
    this.lingering ??= setTimeout(() => {
      this.lingering = null;
      this.wire.peek({ [this.scene.probe]: this.hovered.panel.coordinates(this.hovered.spot).join() });
    }, HOVER_MS);
  }

  // An edit is about to redraw everything anyway, so only leaving needs a request of its own.
  unhover(now = false) {
    clearTimeout(this.lingering);
    this.lingering = null;
    if (now) this.wire.peek({});
    else this.wire.glimpse = {};
  }

  pin(panel, spot) {
    if (this.asks(panel)) this.wire.set({ [this.scene.probe]: panel.coordinates(spot).join() });
  }

  unpin() {
    if (this.scene.pinned) this.wire.set({ [this.scene.probe]: "" });
  }

  onKey(event) {
    if (!this.element.isConnected) return;
    if (event.key === "Escape") this.shutTrays();
    if (event.target.closest?.(TAKES_KEYS)) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (!this.scene.editor || !"zy".includes(key)) return;
      key === "y" || event.shiftKey ? this.editor.redo() : this.editor.undo();
    } else if (key === "escape") this.unpin();
    else if (this.scene.stepper && key === "p") this.stepper.toggle();
    else if (this.scene.stepper && ",.".includes(key)) this.stepper.step(key === "," ? -1 : 1);
    else return;
    if (key !== "escape") event.preventDefault();
  }
}
