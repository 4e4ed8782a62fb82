// Keeps the address bar and the view in step, both ways.

export class Address {
  path = location.pathname;
  // An edit replaces the address. A control or a preset adds to the history, for Back to undo.
  isNewStep = false;
  // A homework's address names no view.
  isIdle = false;

  constructor(wire, signal) {
    this.wire = wire;
    this.shown = this.settings;
    addEventListener("popstate", () => this.follow(), { signal });
  }

  get settings() {
    const query = new URLSearchParams(location.search);
    query.delete("mode");
    return String(query);
  }

  follow() {
    if (this.isIdle || location.pathname !== this.path || this.settings === this.shown) return;
    [this.shown, this.isNewStep] = [this.settings, false];
    this.wire.open({ link: Object.fromEntries(new URLSearchParams(location.search)) });
  }

  show() {
    const { link, moving } = this.wire.latest;
    if (this.isIdle || moving || !this.wire.answered || location.pathname !== this.path) return;
    const url = new URL(location);
    const before = String(url.searchParams);
    for (const [name, value] of Object.entries(link)) {
      // The server's order decides how the link ends.
      url.searchParams.delete(name);
      if (value !== null) url.searchParams.append(name, value);
    }
    if (String(url.searchParams) !== before) history[this.isNewStep ? "pushState" : "replaceState"]({}, "", url);
    [this.shown, this.isNewStep] = [this.settings, false];
  }
}
