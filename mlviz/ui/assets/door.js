// The way into a room, on the projector: its QR code and its code, and the buttons that run it.

import { button, counted, html, refresh } from "./dom.js";
import { closer, sheet } from "./overview.js";
import { reporting } from "./post.js";

export class Door {
  element = sheet("Room");
  opener = button(() => this.open(), { class: "plain presenting", title: "Key: R" }, "Room");
  status = html("p", { role: "status" });
  count = html("p", { class: "count" });
  way = html("div", { class: "way" });
  buttons = html("div", { class: "buttons" });
  code = html("div", { class: "code" });
  // Which of this computer's addresses is shown.
  chosen = 0;

  // `offers()` gives what else can be done just now, as pairs of words and deed.
  constructor(room, offers) {
    Object.assign(this, { room, offers });
    const words = html("div", {}, this.way, this.count, this.status, this.buttons);
    this.element.append(html("div", { class: "door" }, this.code, words));
  }

  get isOpen() {
    return this.room.isOpen;
  }

  open() {
    this.element.showModal();
    this.show();
    if (this.isOpen) this.invite();
  }

  invite() {
    reporting(this.status, "", () => this.room.open());
  }

  show() {
    const { room, isOpen } = this;
    const { code, ways = [], warning } = room.kept;
    const count = room.isLive ? counted(room.phones, "phone") : "connecting…";
    const name = room.isJoinable ? `Room ${code}` : "Room";
    this.opener.textContent = isOpen ? `${name} · ${count}` : name;
    if (!this.element.open) return;
    const way = room.isJoinable && ways[this.chosen % ways.length];
    this.count.textContent = isOpen ? count : "";
    refresh(this.code, way?.qr, (src) => [html("img", { src, alt: "The room's QR code" })]);
    refresh(this.way, [way, room.ended], () => (way ? this.invitation(way, code, warning) : this.offer()));
    const deeds = this.offers();
    if (way && ways.length > 1) deeds.push(["Try another address", () => this.show(this.chosen++)]);
    if (!isOpen) deeds.push(["Open a room", () => this.invite()]);
    else if (room.isLive) deeds.push(["Close the room", () => room.close()]);
    this.deeds = Object.fromEntries(deeds);
    const offer = (words) => button(() => this.deeds[words](), { class: "plain" }, words);
    refresh(this.buttons, Object.keys(this.deeds), (all) =>
      isOpen ? [closer(this.element), ...all.map(offer)] : [...all.map(offer), closer(this.element)],
    );
  }

  invitation({ door }, code, warning) {
    return [
      html("p", {}, "Scan this, or go to"),
      html("p", { class: "address" }, door.replace(/^http:\/\//, "")),
      html("p", {}, "and type"),
      html("p", { class: "letters" }, code),
      warning ? html("p", { class: "complaint", role: "alert" }, warning) : "",
    ];
  }

  offer() {
    const words = "Students scan one code. Their phones then answer your questions, add examples and throw darts.";
    const ended = this.room.ended ? html("p", { class: "complaint", role: "alert" }, this.room.ended) : "";
    return [html("h2", {}, "Let the room take part"), html("p", {}, words), ended];
  }
}
