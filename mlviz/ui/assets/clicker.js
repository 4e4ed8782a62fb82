// A lecture's keys. A clicker sends Page Up and Page Down, or the arrows, and B or a period for a blank screen.

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_TEXT = "textarea, input:is([type=text], [type=number])";
const TAKES_ARROWS = "input, select, [role=application]";

// `press(key)` returns whether that key meant anything.
export function listenToKeys({ step, press, isGone }, signal) {
  // How the focus got where it is. A control keeps the arrows only for someone who came to it by keyboard.
  let way = "";
  const options = { signal, capture: true };
  addEventListener(
    "pointerdown",
    () => {
      way = "pointer";
    },
    options,
  );
  const onKey = (event) => {
    const { key, target } = event;
    if (key === "Tab") way = "tab";
    if (isGone() || event.altKey || event.ctrlKey || event.metaKey) return;
    const isKept = target.matches?.("select") ? way === "tab" : way !== "pointer" && target.closest?.(TAKES_ARROWS);
    if (!/^(Page|Escape)/.test(key) && (target.matches?.(TAKES_TEXT) || (isKept && (STEPS[key] || way === "tab"))))
      return;
    if (STEPS[key]) step(STEPS[key]);
    else if (!press(key.toLowerCase())) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, options);
}
