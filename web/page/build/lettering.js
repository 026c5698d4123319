// Fits a step of up to 19 digits into a cell of the map, on several lines if that makes it larger.

/** The width of a digit, as a share of the font's size. */
const DIGIT_WIDTH = 0.62;

/** The height of a line of digits, as a share of the font's size. */
export const LINE_HEIGHT = 1.12;

/** The most of a cell's width, and of its height, that its number may take up. */
const MAX_WIDTH = 0.84;
const MAX_HEIGHT = 0.8;

/** The largest size of font for a cell's number, as a share of the cell's side. */
const MAX_FONT_SIZE = 0.42;

/** The most digits of a number that always stays on one line, where it is easier to read. */
const MAX_UNBROKEN_DIGITS = 5;

/** The numbers of digits on a line that are tried, when a long number is broken over lines. */
const LINE_LENGTHS = [3, 6];

/**
 * A way to write a number in a cell.
 * @typedef {object} Lettering
 * @property {number} perLine The most digits on one line.
 * @property {number} size The font's size, as a share of the cell's side.
 */

/**
 * Returns the way to write a number of `digits` digits in a cell that gives the largest font.
 * @type {(digits: number) => Lettering}
 */
export function bestLettering(digits) {
  let best = letteringOf(digits, digits);
  if (digits <= MAX_UNBROKEN_DIGITS) return best;
  for (const perLine of LINE_LENGTHS) {
    const broken = letteringOf(digits, perLine);
    if (broken.size > best.size) best = broken;
  }
  return best;
}

/**
 * Returns the largest lettering with which `digits` digits fit in a cell, at `perLine` to a line.
 * @type {(digits: number, perLine: number) => Lettering}
 */
function letteringOf(digits, perLine) {
  const width = perLine * DIGIT_WIDTH;
  const height = Math.ceil(digits / perLine) * LINE_HEIGHT;
  return { perLine, size: Math.min(MAX_WIDTH / width, MAX_HEIGHT / height, MAX_FONT_SIZE) };
}

/**
 * Cuts the digits of `step` into lines of `perLine`. It counts from the right, as thousands are
 * grouped, so only the first line may be shorter.
 * @type {(step: string, perLine: number) => string[]}
 */
export function linesOf(step, perLine) {
  const lines = [];
  for (let end = step.length; end > 0; end -= perLine) {
    lines.unshift(step.slice(Math.max(end - perLine, 0), end));
  }
  return lines;
}
