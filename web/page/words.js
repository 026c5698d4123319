// Writes cells, numbers and seeds as the page shows them.

/**
 * Returns `cell` in words, such as "row 3, column 7".
 * @type {(cell: Cell) => string}
 */
export const cellName = ([row, col]) => `row ${row}, column ${col}`;

/**
 * Returns `number` with narrow spaces between its groups of three digits. Commas would make it look
 * like a cell: 12,345 is row 12, column 345.
 * @type {(number: string | number) => string}
 */
export const grouped = (number) => BigInt(number).toLocaleString("en").replaceAll(",", "\u202f");

/**
 * Returns `count` followed by `noun`, in the plural unless the count is 1, such as "3 doors".
 * @type {(count: number | string, noun: string) => string}
 */
export function counted(count, noun) {
  const ending = Number(count) === 1 ? "" : "s";
  return `${grouped(count)} ${noun}${ending}`;
}

/**
 * Returns a random seed below 2^32, as the text that a field or a message holds.
 * @returns {string}
 */
export const randomSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);
