// Fits a step of up to 19 digits into a cell, on several lines if that makes it larger.

/** Widths and heights, as shares of the font's size. */
const DIGIT_WIDTH = 0.62;
export const LINE_HEIGHT = 1.12;

/**
 * @param {number} digits
 * @returns {{perLine: number, size: number}} The digits on a line, and the font's size as a share of a cell.
 */
export function lettering(digits) {
  const options = [digits, 3, 6].map((perLine) => {
    const [width, height] = [perLine * DIGIT_WIDTH, Math.ceil(digits / perLine) * LINE_HEIGHT];
    // Short numbers stay on one line, where they are easier to read.
    return {
      perLine,
      size: digits <= 5 && perLine < digits ? 0 : Math.min(0.84 / width, 0.8 / height, 0.42),
    };
  });
  return options.reduce((best, option) => (option.size > best.size ? option : best));
}

/** @type {(step: string, perLine: number) => string[]} Cut from the right, as thousands are. */
export const linesOf = (step, perLine) => step.split(new RegExp(`(?=(?:\\d{${perLine}})+$)`));
