async (picture) => {
  // Streamlit says "not running" until the server has begun the run that a click asked for, and
  // again between a run and its rerun. So listen to its socket, whose messages are protocol buffers.
  const RERUN_SCRIPT = 0x5a;
  const SCRIPT_FINISHED = 0x30;
  const FOR_A_RERUN = 2;
  // The server does not answer for a fragment that has gone.
  const PATIENCE_MS = 10_000;
  if (!window.awaitedRun) {
    window.awaitedRun = {};
    const { send } = WebSocket.prototype;
    const hear = ({ data }) => {
      const [field, status] = new Uint8Array(data).slice(-2);
      if (field === SCRIPT_FINISHED && status !== FOR_A_RERUN) window.awaitedRun = {};
    };
    WebSocket.prototype.send = function (message) {
      if (this.url.includes("/_stcore/stream") && message[0] === RERUN_SCRIPT) {
        window.awaitedRun = { until: performance.now() + PATIENCE_MS };
        this.addEventListener("message", hear);
      }
      send.call(this, message);
    };
  }

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().height;
  const isBusy = (stage = document.querySelector(".stage")?.stage) =>
    performance.now() < window.awaitedRun.until ||
    !document.querySelector("[data-test-script-state=notRunning]") ||
    document.querySelector("[aria-busy=true]:is(.table-status, .player, .builder)") ||
    stage?.charting ||
    stage?.player?.activities.landing ||
    document.querySelector("[data-testid=stSkeleton]") ||
    (document.querySelector('[class*="st-key-stage-"]') && !stage?.wire.idle) ||
    ![...document.querySelectorAll(picture)].some(isShown);
  for (let calmFrames = 0; ; calmFrames++) {
    // Asking for frames all through a long wait would take a fifth of a core.
    for (; isBusy(); calmFrames = 0) await new Promise((wake) => setTimeout(wake, 20));
    if (calmFrames === 8) return true;
    await new Promise(requestAnimationFrame);
  }
};
