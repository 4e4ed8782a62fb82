// The stage in a lecture. The picture gets all the room that the words leave, beside it or under it.

import { Charts, plotlyOf } from "./charts.js";
import { crowding } from "./crowding.js";
import { clamp, html, write } from "./dom.js";
import { Stage } from "./stage.js";

const PHONE = matchMedia("(max-width: 580px)");
const ZOOMS = [1, 0.9, 0.8, 0.72, 0.64];
const TYPE_SIZES = [1, 0.92, 0.84, 0.77, 0.7, 0.62, 0.55, 0.48, 0.41, 0.35];
// Words read better in long lines, so they go beside a picture only if that gains it this much.
const GAIN = 1.12;
const REST_MS = 250;
const PLOTLY = new URL("plotly.js", import.meta.url);
const FETCH_PLOTLY_MS = 3000;

let plotly;

function loadPlotly() {
  plotly ??= fetch(PLOTLY).then(async (response) => plotlyOf(await response.text()));
  plotly.catch(() => {
    plotly = null;
  });
  return plotly;
}

export class Projector extends Stage {
  frame = html("div", { class: "frame" });
  text = html("div", { class: "slide" });
  told = html("div", { class: "told" });
  charts = new Charts(loadPlotly, { responsive: false, displayModeBar: false });

  // `extras` are the player's own words. It hears each answer, and says what to `display`.
  constructor(player, ...extras) {
    super(html("div"), window);
    this.player = player;
    this.words = html("div", { class: "words" }, html("div", {}, this.text, this.told, this.below, ...extras));
    this.element = html("div", { class: "screen" }, this.parent, this.words);
    this.frame.append(this.charts.element);
    this.parent.append(this.frame);
    this.parent.stage = this;
    const { signal } = this.listeners;
    addEventListener("resize", () => this.fit(), { signal });
    // A finding that grew under the hand, or a slide's picture, takes its room now.
    addEventListener("pointerup", () => setTimeout(() => this.fit()), { signal });
    this.words.addEventListener("load", () => this.fit(true), { capture: true });
    document.fonts.addEventListener("loadingdone", () => this.fit(true), { signal });
    // So that a step with charts will not wait for it.
    if (!PHONE.matches)
      setTimeout(
        () => this.isGone() || this.element.append(html("link", { rel: "prefetch", href: PLOTLY })),
        FETCH_PLOTLY_MS,
      );
  }

  isGone() {
    return this.player.isGone();
  }

  onNewStep() {
    this.player.bookmark.isNewStep = true;
  }

  show(answer) {
    this.player.heard(answer);
  }

  // Whether it could be displayed in this very frame. If not, the player hears of it again when it can.
  isReady({ picture }) {
    if (!picture?.charts?.length || this.hasPlotly) return !!picture;
    loadPlotly().then(() => {
      this.hasPlotly = true;
      this.player.heard(this.wire.latest);
    }, console.warn);
    return false;
  }

  // For another step. Its view, if it has one, comes by `display`.
  clear(text, hasView) {
    this.canvas?.stepper.stop();
    this.canvas = this.canvas?.close();
    this.picture = this.fitted = this.displayed = null;
    this.charts.element.hidden = true;
    for (const element of [this.below, this.told, this.complaints]) write(element);
    write(this.text, text);
    this.main.update([]);
    this.waiting.update(hasView ? {} : null);
    this.parent.classList.add("empty");
    this.element.classList.toggle("bare", !hasView);
  }

  display(answer) {
    if (answer === this.displayed) return;
    this.displayed = answer;
    const inPicture = answer.picture?.told?.inPicture ?? [];
    const main = answer.controls.main.filter(({ setting }) => !inPicture.includes(setting));
    super.show({ ...answer, controls: { ...answer.controls, main } });
  }

  present(picture, answer) {
    super.present(picture, answer);
    if (picture.fault) return;
    this.picture = picture;
    this.charts.element.hidden = !picture.charts?.length;
    const { words = "", task = "", reached } = picture.told ?? {};
    const lead = reached ? "✓ Done." : "Try it.";
    write(this.told, (words && `<p>${words}</p>`) + (task && `<p class="task"><b>${lead}</b> ${task}</p>`));
    if (answer.card?.prompt && !this.told.querySelector(".prompt"))
      this.told.prepend(html("p", { class: "prompt" }, answer.card.prompt));
  }

  // Anew only when the step, the window or the panels have changed, so that the picture holds still.
  fit(anew = false) {
    if (!this.element.isConnected) return;
    const { style } = this.words;
    const what = [innerWidth, innerHeight, this.canvas?.scene.panels.map(({ id }) => id), !this.picture];
    const { charts = [] } = this.picture ?? {};
    const isSame = !anew && this.fitted === String(what);
    const isHeld = this.element.matches(":active") || this.main.element.matches(":active");
    if (PHONE.matches) {
      this.words.style.cssText = this.frame.style.cssText = "";
      if (!isSame) this.canvas?.draw();
    } else if (!isSame) this.arrange();
    else if (!isHeld) {
      if (this.overflows && this.element.dataset.words === "under") style.height = "";
      if (this.overflows) this.fitWords();
      this.holdWords();
      if (this.frame.clientHeight !== this.room) this.fitZoom(this.zoomed);
      else this.uncrowdSoon();
    }
    this.fitted = String(what);
    const drawn = [charts, this.frame.clientWidth, this.frame.clientHeight];
    if (drawn.some((part, i) => part !== this.charted?.[i])) this.fitCharts(charts);
    this.charted = drawn;
  }

  // Once the picture has come to rest, since looking costs as much as drawing.
  uncrowdSoon() {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      const isStill = this.canvas && this.wire.idle && !this.wire.latest.moving && !this.element.matches(":active");
      if (isStill && crowding(this.frame) > this.collisions) this.fitZoom(this.zoomed);
    }, REST_MS);
  }

  get isUnfitted() {
    return !this.fitted;
  }

  get overflows() {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = this.words;
    return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
  }

  get zooms() {
    return ZOOMS.map((share) => share * clamp(Math.min(innerHeight / 640, innerWidth / 850), 0.9, 3));
  }

  // Returns the share of their full size that they keep.
  fitWords() {
    return TYPE_SIZES.find((size) => {
      this.words.style.setProperty("--shrink", size);
      return !this.overflows || size === TYPE_SIZES.at(-1);
    });
  }

  holdWords() {
    if (this.picture && this.element.dataset.words === "under")
      this.words.style.height = `${this.words.getBoundingClientRect().height}px`;
  }

  arrange() {
    this.words.style.height = "";
    this.frame.style.setProperty("--zoom", this.zooms[0]);
    const plotSize = () => {
      const plots = this.canvas?.arranged().places ?? [];
      const whole = Math.min(this.frame.clientWidth, 2.2 * this.frame.clientHeight) * this.frame.clientHeight;
      return plots.length ? Math.min(...plots.map(({ width, height }) => width * height)) : whole;
    };
    const merit = (words) => {
      this.element.dataset.words = words;
      return this.fitWords() ** 4 * plotSize();
    };
    const isBeside = this.picture && merit("beside") > GAIN * merit("under");
    this.element.dataset.words = isBeside ? "beside" : "under";
    this.fitWords();
    this.holdWords();
    this.fitZoom(0);
  }

  // The largest, from the `first` down, at which no more words collide than at any other.
  fitZoom(first) {
    const { canvas, zooms } = this;
    Object.assign(this, { room: this.frame.clientHeight, zoomed: first });
    if (!canvas) return;
    const counts = [];
    const draw = (place) => {
      this.frame.style.setProperty("--zoom", zooms[place]);
      canvas.draw();
    };
    for (let place = first; place < zooms.length && counts.at(-1) !== 0; place++) {
      draw(place);
      counts.push(crowding(this.frame));
    }
    this.zoomed = first + counts.indexOf(Math.min(...counts));
    this.collisions = Math.min(...counts);
    if (this.zoomed !== first + counts.length - 1) draw(this.zoomed);
  }

  async fitCharts(charts) {
    const turn = {};
    this.charting = turn;
    for (const zoom of PHONE.matches ? [0.9] : this.zooms) {
      await this.charts.show(charts, 1.1 * zoom).catch(console.warn);
      if (turn !== this.charting) return;
      if (!charts.length || !crowding(this.frame)) break;
    }
    this.charting = null;
  }
}
