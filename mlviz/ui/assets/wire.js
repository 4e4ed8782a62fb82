// Talks to the server: one request in flight, while newer changes wait and replace stale ones.
// A request holds whole values, never differences, so sending it twice does no harm.

const RETRY_MS = 2500;
const POLL_MS = 1000;
let requests = 0;

const namesIn = (values) => Object.keys(values).join();

export const socketTo = (path) => new WebSocket(new URL(path, document.baseURI).href.replace("http", "ws"));

export const linkOf = ({ link }) => Object.fromEntries(Object.entries(link).filter(([, value]) => value !== null));

const dialServer = (token) => socketTo(`canvas-socket?token=${token}`);

export class Wire {
  // One change can undo another, as other data does a drawing, so they go in their order.
  queue = [];
  flying = null;
  glimpse = {};
  // Values that the server has taken, and whose picture has yet to come.
  unseen = {};
  // Whether anything has been asked for but the view that the page opened with.
  hasChanged = false;

  // `show(answer)` shows the latest answer; `slow()` is told when one is overdue; `dial(token)` opens a socket.
  constructor(show, slow, dial = dialServer) {
    Object.assign(this, { dial, show, slow });
  }

  // `moving` marks a change that the hand has not finished.
  set(values, moving = false) {
    const last = this.queue.at(-1);
    const change = { set: values, moving, seen: this.seen };
    this.hasChanged = true;
    if (last && ["", namesIn(values)].includes(namesIn(last.set))) Object.assign(last, change, { page: false });
    else this.queue.push(change);
    this.send();
    this.onSet?.(values);
  }

  // Starts afresh from `{link}`, from a preset's `{stop}`, or from the beginning with `{over}`.
  // `{leave}` keeps the view, and leaves the step that it was shown for. A lecture also names the `lesson`.
  open(view) {
    if (this.queue.length && !namesIn(this.queue.at(-1).set)) this.queue.pop();
    this.hasChanged = true;
    this.queue.push({ set: {}, ...view, moving: false });
    this.send();
  }

  // Values to show for now, which do not enter the link.
  peek(values) {
    if (JSON.stringify(values) === JSON.stringify(this.glimpse)) return;
    this.glimpse = values;
    this.askAgain({ moving: false });
  }

  askAgain(how = {}) {
    if (!this.queue.length) {
      const { moving, seen = this.seen } = this.flying ?? this.latest;
      this.queue.push({ set: {}, moving, seen, ...how });
    }
    this.send();
  }

  // The version of the view that a change is made on.
  get seen() {
    return this.latest?.version;
  }

  // The newest value that the server has not answered, if any.
  unanswered(name) {
    return [this.flying, ...this.queue].findLast((request) => request && name in request.set)?.set[name];
  }

  // All such values.
  get pending() {
    return Object.assign({}, this.flying?.set, ...this.queue.map((request) => request.set));
  }

  // One such value, until its picture has come too.
  unconfirmed(name) {
    return this.unanswered(name) ?? this.unseen[name];
  }

  get answered() {
    return !this.flying && !this.queue.length;
  }

  get idle() {
    return this.answered && !this.latest.progress;
  }

  send() {
    if (this.flying || !this.queue.length) return;
    // A newer request ends the work on an older one. A slow drag would then never get a frame.
    const dragsOn = this.queue.every((request) => request.moving && namesIn(request.set));
    if (dragsOn && this.latest.moving && this.latest.progress && this.followed) return;
    const { page, ...request } = this.queue.shift();
    this.flying = { ...request, glimpse: this.glimpse, id: `${performance.timeOrigin}-${++requests}` };
    this.onSocket = !page && this.socket?.readyState === WebSocket.OPEN;
    this.onSocket ? this.socket.send(JSON.stringify(this.flying)) : this.retell();
    // A socket says when it drops, but a rerun is lost in silence: keep asking.
    this.retry = setInterval(() => {
      this.slow();
      if (!this.onSocket) this.retell();
    }, RETRY_MS);
  }

  retell() {
    this.onSocket = false;
    if (this.flying) this.rerun(JSON.stringify(this.flying));
  }

  // An answer that came with the page, and the way to ask the page for another.
  fromPage(answer, rerun) {
    this.rerun = rerun;
    const moved = this.latest && answer.token !== this.latest.token;
    if (moved) this.replay();
    if (moved || !this.socket || this.socket.readyState > WebSocket.OPEN) this.connect(answer.token);
    this.heard(answer, false);
  }

  // For another server, which knows only the link that Streamlit remembered.
  replay() {
    const { turn, unlinked: set } = this.latest;
    this.queue = [{ ...turn, link: linkOf(this.latest), set, moving: false }, this.flying ?? [], this.queue].flat();
    this.land();
    this.latest = null;
  }

  connect(token) {
    this.socket?.close();
    const socket = this.dial(token);
    this.socket = socket;
    let controls, text;
    socket.onopen = () => this.follow();
    socket.onclose = () => {
      if (socket !== this.socket) return;
      this.followed = false;
      if (this.onSocket) this.retell();
      this.follow();
    };
    socket.onmessage = ({ data }) => {
      // A long answer comes in pieces, and may be given up for a newer one.
      text = data.startsWith("\n") ? text.slice(0, -1) + data.slice(1) : data;
      if (socket !== this.socket || text.endsWith("\n")) return;
      const answer = JSON.parse(text);
      if (!answer) return this.retell();
      // They are sent only when they change.
      controls = answer.controls ??= controls;
      this.heard(answer, true);
    };
  }

  heard(answer, onSocket) {
    if (this.flying?.id === answer.answers) {
      Object.assign(this.unseen, this.flying.set);
      this.land();
    }
    if (!(answer.version < this.latest?.version)) {
      [this.latest, this.followed] = [answer, onSocket];
      if (!answer.progress) this.unseen = {};
      if (answer.refresh && this.answered && !(answer.moving && answer.picture?.scene)) this.askAgain({ page: true });
    }
    this.send();
    this.follow();
    this.show(this.latest);
  }

  // Only the socket goes on to report a picture that was not ready. Without one, ask now and then.
  follow() {
    clearTimeout(this.poll);
    if (this.followed || !this.latest.progress || this.flying) return;
    if (this.socket?.readyState === WebSocket.OPEN) this.askAgain();
    else this.poll = setTimeout(() => this.askAgain(), POLL_MS);
  }

  land() {
    clearInterval(this.retry);
    this.flying = null;
  }

  close() {
    this.land();
    clearTimeout(this.poll);
    const { socket } = this;
    this.socket = null;
    socket?.close();
  }
}
