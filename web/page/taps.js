// A tap may move the page under the finger, as when it closes a dialog. This module keeps the
// second half of a double tap from pressing whichever control has come to lie there.

/**
 * Two clicks are a double tap if they are closer than this in time, and than `NEAR_PX` in space.
 */
const SOON_MS = 400;
const NEAR_PX = 16;

/** A CSS selector for everything on the page that responds to a tap. */
const CONTROLS = "button, a, label, summary, input, select, canvas, .cell";

/**
 * Where and when a click landed, and on which control.
 * @typedef {{x: number, y: number, time: number, control: Element | null}} Tap
 */

/** @type {Tap | null} The latest click that was let through. */
let previousTap = null;

/** @returns {void} */
export function guardAgainstDoubleTaps() {
  addEventListener("click", screenClick, { capture: true });
}

/**
 * Cancels the click `event` if it is the second half of a double tap that has landed on another
 * control because the page moved. Any other click is remembered as a possible first half.
 * @type {(event: MouseEvent) => void}
 */
function screenClick(event) {
  // A click by the keyboard has a count of 0, and so has the click that a label passes on.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const control = event.target.closest("label") ?? event.target.closest(CONTROLS);
  const tap = { x: event.clientX, y: event.clientY, time: event.timeStamp, control };
  if (previousTap && isStray(previousTap, tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  previousTap = tap;
}

/**
 * Whether `second` makes a double tap with `first`, but hits another control because the first
 * tap's control is no longer where it was tapped.
 * @type {(first: Tap, second: Tap) => boolean}
 */
function isStray(first, second) {
  const isSoon = second.time - first.time < SOON_MS;
  const isNear = Math.hypot(second.x - first.x, second.y - first.y) < NEAR_PX;
  if (!isSoon || !isNear) return false;
  const nowUnderFirst = document.elementFromPoint(first.x, first.y);
  return second.control !== first.control && !first.control?.contains(nowUnderFirst);
}
