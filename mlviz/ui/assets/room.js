// The lecturer's end of a room. This tab keeps its key and all that the phones have sent, so any server will do.

import { secret } from "./dom.js";
import { fetched } from "./post.js";
import { keep, recall, tabStorage } from "./storage.js";
import { socketTo } from "./wire.js";

const KEY = "mlviz room";
const RETRY_MS = 1000;
// The server reads ten orders a second.
const ORDER_MS = 120;
const NOTHING = { kind: "view", title: "", linked: false };

export class Room {
  // `key`, `code` and `ways` while it is open; and the `activities`, each with its `entries` by phone.
  kept = { activities: [], ...recall(tabStorage, KEY) };
  phones = 0;
  sentAt = 0;
  // Why it is not open, if the server has said.
  ended = "";
  // Whether a server has said that it has the room. Until then its code leads nowhere.
  isJoinable = false;

  constructor(changed) {
    this.changed = changed;
  }

  get isOpen() {
    return !!this.kept.key && !this.ended;
  }

  save() {
    keep(tabStorage, KEY, this.kept);
  }

  // Again for a room that is open, since the server may have been started with another address.
  async open() {
    const [key, wasOpen] = [this.kept.key ?? secret(), this.isOpen];
    const invitation = await fetched("join", { key, site: new URL(".", document.baseURI).href });
    if (!this.kept.key) for (const each of this.kept.activities) each.isPast = true;
    Object.assign(this.kept, { key, ...invitation });
    this.ended = "";
    // The picture may be slow to come, and the phones should not wait for it.
    if (!wasOpen) this.show(NOTHING, null, null);
    this.save();
    this.changed();
  }

  close() {
    this.socket.send(JSON.stringify({ close: true }));
    this.kept = { activities: this.kept.activities };
    this.hangUp();
    this.save();
    this.changed();
  }

  // It stays open for this tab's next lecture.
  leave() {
    if (this.isLive) {
      this.order = { show: NOTHING, view: null };
      this.send();
    }
    this.hangUp();
  }

  hangUp() {
    const { socket } = this;
    this.socket = this.isLive = this.isJoinable = this.isDialing = null;
    socket?.close();
  }

  // What the phones are to see, the `activity` that it belongs to, and the view on the projector.
  show(show, activity, view) {
    this.order = { show, view, activity };
    if (!this.socket && !this.isDialing) this.dial();
    this.timer ??= setTimeout(() => this.send(), this.sentAt + ORDER_MS - performance.now());
  }

  send(more = {}) {
    this.timer = clearTimeout(this.timer);
    const { show, view, activity } = this.order;
    const said = JSON.stringify([show, view, activity?.undone]);
    if (this.socket?.readyState !== WebSocket.OPEN || said === this.said) return;
    [this.said, this.sentAt] = [said, performance.now()];
    this.socket.send(JSON.stringify({ show, view, entries: activity?.entries ?? {}, ...more }));
  }

  // It looks for the room first. Behind several servers, opening it at once could make a second.
  async dial() {
    const [turn, { key, code }] = [{}, this.kept];
    this.isDialing = turn;
    const found = await fetch(new URL(`join/${code}`, document.baseURI), { method: "HEAD" }).catch(() => null);
    if (turn !== this.isDialing) return;
    const again = () => setTimeout(() => turn === this.isDialing && this.dial(), RETRY_MS);
    if (!found?.ok && found?.status !== 404) return again();
    const socket = socketTo(`join/${code}/lecturer${found.ok ? "?again" : ""}`);
    this.socket = socket;
    socket.onopen = () => {
      this.said = null;
      this.send({ key });
    };
    socket.onmessage = ({ data }) => socket === this.socket && this.hear(JSON.parse(data));
    socket.onclose = () => {
      if (socket !== this.socket) return;
      this.socket = this.isLive = null;
      again();
      this.changed();
    };
  }

  hear({ ended, phones = 0, entries = {} }) {
    Object.assign(this, { ended, phones, isLive: !ended, isJoinable: !ended });
    if (ended) this.hangUp();
    for (const activity of this.kept.activities) {
      for (const [phone, entry] of Object.entries(entries[activity.id] ?? {})) {
        if (entry[0] <= activity.entries[phone]?.[0]) continue;
        // The latest comes last, which is the one that Undo takes.
        delete activity.entries[phone];
        activity.entries[phone] = entry;
      }
    }
    this.save();
    this.changed();
  }
}
