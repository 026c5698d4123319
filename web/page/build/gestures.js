// Dragging, pinching, the wheel and taps, as moves of the camera.

/** @typedef {import("./camera.js").Point} Point */

/** A press that wanders less than this is a tap. */
const TAP_PX = 6;

/**
 * @param {HTMLElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {{moved: () => void, tapped: (point: Point) => void}} listener
 * @returns {void}
 */
export function listenForGestures(surface, camera, { moved, tapped }) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let wandered = 0;

  /** @type {(event: MouseEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { x, y } = surface.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  };
  /** @returns {Point & {span: number}} The middle of the first two fingers, and how far apart they are. */
  const grip = () => {
    const [a, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    wandered = pressed.size > 0 ? Infinity : 0;
    pressed.set(event.pointerId, pointOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return;
    const before = grip();
    pressed.set(event.pointerId, pointOf(event));
    const after = grip();
    wandered += Math.hypot(after.x - before.x, after.y - before.y);
    camera.drag(after.x - before.x, after.y - before.y);
    if (before.span > 0 && after.span > 0) camera.zoom(after.span / before.span, after);
    moved();
  });
  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && wandered < TAP_PX) tapped(pointOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("dblclick", (event) => {
    camera.zoom(4, pointOf(event));
    moved();
  });

  /** @type {(event: WheelEvent) => void} */
  const turn = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(2 ** (-pixels / (event.ctrlKey ? 60 : 160)), pointOf(event));
    moved();
  };
  surface.addEventListener("wheel", turn, { passive: false });
}
