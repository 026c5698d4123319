// The confetti that celebrates a win. Each piece is thrown up and outwards from the middle of the
// board, and then falls and fades.

import { byId, html, prefersReducedMotion } from "../dom.js";

const PIECES = 70;

/** The highest that a piece of confetti rises, as a share of the board's height. */
const MAX_RISE = 0.6;

/** How far below the board's middle a piece of confetti ends, as a share of the board's height. */
const FALL = 0.7;

/** The share of its flight's time after which a piece of confetti is at its highest. */
const PEAK_TIME = 0.35;

/** How much of its sideways throw a piece of confetti has covered at its peak, and at its end. */
const DRIFT_AT_PEAK = 0.8;
const DRIFT_AT_END = 1.3;

/** The most whole turns that a piece of confetti makes in its flight. */
const MAX_TURNS = 4;

/** The shortest flight of a piece of confetti, and the most that chance adds to it. */
const MIN_FLIGHT_MS = 1600;
const EXTRA_FLIGHT_MS = 1200;

/**
 * Throws confetti over the board, unless the user has asked for less motion.
 * @returns {void}
 */
export function celebrate() {
  if (prefersReducedMotion()) return;
  const { x, y, width, height } = byId("play-board").getBoundingClientRect();
  for (let index = 0; index < PIECES; index++) {
    const piece = html("i", { class: "confetti" });
    piece.style.setProperty("--heat", String(index / PIECES));
    piece.style.left = `${x + width / 2}px`;
    piece.style.top = `${y + height / 2}px`;
    const flight = randomFlight(width, height);
    document.body.append(piece);
    const animation = piece.animate(flight, MIN_FLIGHT_MS + Math.random() * EXTRA_FLIGHT_MS);
    animation.onfinish = () => piece.remove();
  }
}

/**
 * Returns the keyframes of a random flight for one piece of confetti, from the middle of a board of
 * `width` by `height` pixels.
 * @type {(width: number, height: number) => Keyframe[]}
 */
function randomFlight(width, height) {
  const sideways = (Math.random() - 0.5) * width;
  const rise = Math.random() * height * MAX_RISE;
  const turns = Math.random() * MAX_TURNS;
  return [
    { translate: "0 0", easing: "ease-out" },
    {
      translate: `${sideways * DRIFT_AT_PEAK}px ${-rise}px`,
      opacity: 1,
      offset: PEAK_TIME,
      easing: "ease-in",
    },
    { translate: `${sideways * DRIFT_AT_END}px ${height * FALL}px`, opacity: 0, rotate: `${turns}turn` },
  ];
}
