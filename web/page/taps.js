// A tap may move the page under the finger. The second half of a double tap must not press what has come to lie there.

const SOON_MS = 400;
const NEAR_PX = 16;
const CONTROLS = "button, a, label, summary, input, select, canvas, .cell";

/** @returns {void} */
export function guardAgainstDoubleTaps() {
  /** @type {{x: number, y: number, time: number, control: Element | null} | null} */
  let last = null;

  /** @type {(event: MouseEvent) => void} */
  const guard = (event) => {
    // The keyboard's clicks have no count, and neither has the one that a label passes on.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const control = event.target.closest("label") ?? event.target.closest(CONTROLS);
    if (last && time - last.time < SOON_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX) {
      const underFirst = document.elementFromPoint(last.x, last.y);
      if (control !== last.control && !last.control?.contains(underFirst)) {
        event.preventDefault();
        return event.stopImmediatePropagation();
      }
    }
    last = { x, y, time, control };
  };
  addEventListener("click", guard, { capture: true });
}
