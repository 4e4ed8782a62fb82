// Talks to the server: one request in flight, while newer changes wait and replace stale ones.
// A request holds whole values, never differences, so sending it twice does no harm.

const RETRY_MS = 2500;
let requests = 0;
let waitingWires = 0;

// Streamlit adds a history entry for every change of the link. For edits, one entry is enough.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  return waitingWires && samePage ? history.replaceState(state, title, url) : pushState(state, title, url);
};

export class Wire {
  waiting = null;
  flying = null;
  glimpse = {};

  // `moving` marks a change that the hand has not finished.
  set(values, moving = false) {
    this.waiting = { set: { ...this.waiting?.set, ...values }, moving };
    this.send();
  }

  // Values to show for now, which do not enter the link.
  peek(values) {
    if (JSON.stringify(values) === JSON.stringify(this.glimpse)) return;
    this.glimpse = values;
    this.set({}, this.waiting?.moving ?? false);
  }

  // The newest value that the server has not confirmed, if any.
  unconfirmed(name) {
    return this.waiting?.set[name] ?? this.flying?.set[name];
  }

  get idle() {
    return !this.flying && !this.waiting;
  }

  send() {
    if (this.flying || !this.waiting) return;
    this.flying = { ...this.waiting, glimpse: this.glimpse, id: `${performance.timeOrigin}-${++requests}` };
    this.waiting = null;
    waitingWires++;
    this.transmit(this.flying);
    // No answer may mean a dropped connection, so keep asking.
    this.retry = setInterval(() => {
      this.onslow();
      if (this.flying) this.transmit(this.flying);
    }, RETRY_MS);
  }

  heard(id) {
    if (this.flying?.id !== id) return;
    this.land();
    this.send();
  }

  land() {
    if (this.flying) waitingWires--;
    clearInterval(this.retry);
    this.flying = null;
  }
}
