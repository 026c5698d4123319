/** @type {(cell: Cell) => string} */
export const cellName = ([row, col]) => `row ${row}, column ${col}`;

/**
 * Narrow spaces part the digits, since a comma makes a cell: 12,345 is row 12.
 * @type {(number: string | number) => string}
 */
export const grouped = (number) => BigInt(number).toLocaleString("en").replaceAll(",", "\u202f");

/** @type {(count: number | string, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @returns {string} */
export const randomSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);
