// The second half of a double tap must not land on whatever the first half uncovered.

const DOUBLE_CLICK_MS = 600;
/** A double tap does not always count its clicks, so it is known by time and place. */
const DOUBLE_TAP = { ms: 400, px: 30 };
const CONTROLS = "button, a, label, summary, select, input, textarea";

let byFinger = false;

/** Whether the last press was made on a touch screen. */
export function wasByFinger() {
  return byFinger;
}

/**
 * Whether `event` is the second half of a double click or tap that began with `first`.
 * @param {MouseEvent | undefined} first
 * @param {MouseEvent} event
 */
export function isSecondHalf(first, event) {
  // A key makes a click with no count.
  if (!first?.detail || !event.detail) return false;
  const ms = event.timeStamp - first.timeStamp;
  const px = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  if (byFinger && ms < DOUBLE_TAP.ms && px < DOUBLE_TAP.px) return true;
  return event.detail > 1 && ms < DOUBLE_CLICK_MS;
}

/**
 * Keeps an event from doing anything.
 * @param {Event} event
 */
export function swallow(event) {
  event.stopPropagation();
  event.preventDefault();
}

/** Drops the second half of any double tap whose first half removed, moved or covered its control. */
export function guardDoubleTaps() {
  /** @type {{ click: MouseEvent, control: Element } | undefined} */
  let first;
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (first && isSecondHalf(first.click, event)) {
      const nowThere = document.elementFromPoint(first.click.clientX, first.click.clientY);
      if (!first.control.contains(nowThere)) return swallow(event);
    }
    // A label passes its click on to its input, which is no new tap.
    const isPassedOn = first?.click.timeStamp === event.timeStamp;
    if (event.type === "click" && event.detail && !isPassedOn) {
      first = { click: event, control: target.closest(CONTROLS) ?? target };
    }
  };
  const early = { capture: true };
  document.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"), early);
  // Menus open, and fields take the focus, before the click.
  document.addEventListener("mousedown", guard, early);
  document.addEventListener("click", guard, early);
}
