// Turns dragging, pinching, double clicks and the wheel into moves of the map's camera, and tells
// those from a tap.

/** @typedef {import("./camera.js").Point} Point */

/** A press of the pointer is a tap if it wanders less than this distance in all. */
const TAP_PX = 6;

/** The value of a pointer event's `button` for the left button, a finger or a pen. */
const MAIN_BUTTON = 0;

/** The factor by which a double click magnifies the map. */
const DOUBLE_CLICK_ZOOM = 4;

/** The pixels that one unit of scrolling counts for, when a wheel reports lines or pages. */
const WHEEL_LINE_PX = 30;

/** The pixels of scrolling with the wheel that double or halve the map's scale. */
const WHEEL_DOUBLING_PX = 160;

/**
 * The pixels of scrolling that double or halve the map's scale while Ctrl is held, which is how a
 * browser reports a pinch on a touchpad.
 */
const PINCH_DOUBLING_PX = 60;

/**
 * Lets the user move `camera` with a mouse, a wheel or fingers on `surface`.
 * @param {HTMLElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {object} listener
 * @param {() => void} listener.onMove Is called after each move of the camera.
 * @param {(point: Point) => void} listener.onTap Is called with the place of each tap on `surface`.
 * @returns {void}
 */
export function listenForGestures(surface, camera, { onMove, onTap }) {
  /** @type {Map<number, Point>} The position of each pointer that is pressed, by its id. */
  const pressed = new Map();
  /** How far the current press has moved in all, in pixels. A second finger makes it infinite. */
  let wandered = 0;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== MAIN_BUTTON) return;
    surface.setPointerCapture(event.pointerId);
    wandered = pressed.size > 0 ? Infinity : 0;
    pressed.set(event.pointerId, pointOn(surface, event));
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return;
    const before = gripOf(pressed);
    pressed.set(event.pointerId, pointOn(surface, event));
    const after = gripOf(pressed);
    const right = after.middle.x - before.middle.x;
    const down = after.middle.y - before.middle.y;
    wandered += Math.hypot(right, down);
    camera.drag(right, down);
    if (before.span > 0 && after.span > 0) camera.zoom(after.span / before.span, after.middle);
    onMove();
  });
  surface.addEventListener("pointerup", (event) => {
    const wasPressed = pressed.delete(event.pointerId);
    if (wasPressed && wandered < TAP_PX) onTap(pointOn(surface, event));
  });
  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("dblclick", (event) => {
    camera.zoom(DOUBLE_CLICK_ZOOM, pointOn(surface, event));
    onMove();
  });

  /** @type {(event: WheelEvent) => void} */
  const onWheel = (event) => {
    event.preventDefault();
    camera.zoom(zoomFactorOf(event), pointOn(surface, event));
    onMove();
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}

/**
 * Returns the position of the pointer of `event`, in pixels from the top left corner of `surface`.
 * @type {(surface: HTMLElement, event: MouseEvent) => Point}
 */
function pointOn(surface, { clientX, clientY }) {
  const { x, y } = surface.getBoundingClientRect();
  return { x: clientX - x, y: clientY - y };
}

/**
 * Returns the point midway between the first two of the `pressed` pointers, and the distance
 * between them. A single pointer gives its own position, and a distance of 0.
 * @type {(pressed: Map<number, Point>) => {middle: Point, span: number}}
 */
function gripOf(pressed) {
  const [first, second = first] = pressed.values();
  return {
    middle: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
    span: Math.hypot(first.x - second.x, first.y - second.y),
  };
}

/**
 * Returns the factor by which the wheel's `event` magnifies the map. Scrolling down zooms out.
 * @type {(event: WheelEvent) => number}
 */
function zoomFactorOf(event) {
  const unitPx = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX;
  const scrolledPx = event.deltaY * unitPx;
  const doublingPx = event.ctrlKey ? PINCH_DOUBLING_PX : WHEEL_DOUBLING_PX;
  return 2 ** (-scrolledPx / doublingPx);
}
