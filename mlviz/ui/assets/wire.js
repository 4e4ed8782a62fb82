// Talks to the server: one request in flight, while newer changes wait and replace stale ones.
// A request holds whole values, never differences, so sending it twice does no harm.

const RETRY_MS = 2500;
let requests = 0;

export class Wire {
  waiting = null;
  flying = null;
  glimpse = {};
  // What only the socket has been told. Streamlit would not pass it on to another server.
  unshared = {};

  // `draw(scene)` shows an answer; `slow()` is told when one is overdue.
  constructor(draw, slow) {
    Object.assign(this, { draw, slow });
  }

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
    const { page, ...request } = this.waiting;
    this.flying = { ...request, glimpse: this.glimpse, id: `${performance.timeOrigin}-${++requests}` };
    this.waiting = null;
    this.onSocket = !page && this.socket?.readyState === WebSocket.OPEN;
    this.onSocket ? this.socket.send(JSON.stringify(this.flying)) : this.rerun(this.flying);
    // A socket says when it drops, but a rerun is lost in silence: keep asking.
    this.retry = setInterval(() => {
      this.slow();
      if (!this.onSocket) this.retell();
    }, RETRY_MS);
  }

  retell() {
    this.onSocket = false;
    if (this.flying) this.rerun(this.flying);
  }

  // A scene that came with the page, and the way to ask the page for another.
  fromPage(scene, rerun) {
    this.rerun = rerun;
    const moved = this.latest && scene.token !== this.latest.token;
    if (moved) {
      const set = { ...this.unshared, ...this.flying?.set, ...this.waiting?.set };
      this.waiting = { moving: false, ...this.waiting, set };
      this.land();
    }
    if (moved || !this.socket || this.socket.readyState > WebSocket.OPEN) this.connect(scene.token);
    if (moved || !(scene.version < this.latest?.version)) [this.unshared, this.latest] = [{}, scene];
    this.heard(scene);
  }

  connect(token) {
    this.socket?.close();
    const socket = new WebSocket(new URL(`canvas-socket?token=${token}`, document.baseURI).href.replace("http", "ws"));
    this.socket = socket;
    socket.onclose = () => socket === this.socket && this.onSocket && this.retell();
    socket.onmessage = ({ data }) => {
      const scene = JSON.parse(data);
      if (socket !== this.socket || !this.flying) return;
      if (!scene) return this.retell();
      Object.assign(this.unshared, this.flying.set);
      // The server may say only once that the page is outdated, and that holds until it is redrawn.
      scene.refresh ||= this.latest.refresh;
      if (scene.version >= this.latest.version) this.latest = scene;
      if (scene.refresh && !this.flying.moving) this.waiting ??= { set: {}, moving: false, page: true };
      this.heard(scene);
    };
  }

  heard({ answers }) {
    if (this.flying?.id === answers) this.land();
    this.send();
    this.draw(this.latest);
  }

  land() {
    clearInterval(this.retry);
    this.flying = null;
  }

  close() {
    this.land();
    this.socket?.close();
  }
}
