// Arithmetic on cells that the boards, the map and the easel share. A `Cell` is a row and a column,
// from 1.

/**
 * The rows down and the columns right by which each arrow key moves a cursor.
 * @type {Record<string, [down: number, right: number] | undefined>}
 */
export const ARROW_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Returns the number nearest to `value` that is from `least` to `most`.
 * @type {(value: number, least: number, most: number) => number}
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Whether `cell` and `other` have the same row and column.
 * @type {(cell: Cell, other: Cell | null | undefined) => boolean}
 */
export const isSameCell = (cell, other) => cell[0] === other?.[0] && cell[1] === other[1];

/**
 * Returns the cell that has `index` in reading order, from 0, on a board with `cols` columns.
 * @type {(index: number, cols: number) => Cell}
 */
export const cellAtIndex = (index, cols) => [Math.floor(index / cols) + 1, (index % cols) + 1];

/**
 * Returns the numbers of rows and of columns in the rectangle whose top left cell is `from`, and
 * whose bottom right cell is `to`.
 * @type {(corners: {from: Cell, to: Cell}) => {rows: number, cols: number}}
 */
export const sizeBetween = ({ from, to }) => ({ rows: to[0] - from[0] + 1, cols: to[1] - from[1] + 1 });

/**
 * Returns what `grid` holds in `cell`: a step, 0 if the cell is empty, or null if it is a hole.
 * @type {(grid: Grid, cell: Cell) => number | null}
 */
export const stepAt = (grid, [row, col]) => grid[row - 1][col - 1];

/**
 * Returns a square grid of `side` cells a side, in which the cells of `path` are numbered from 1
 * and the rest are empty.
 * @type {(side: number, path: Cell[]) => Grid}
 */
export function squareGrid(side, path) {
  const grid = Array.from({ length: side }, () => Array(side).fill(0));
  for (const [index, [row, col]] of path.entries()) {
    grid[row - 1][col - 1] = index + 1;
  }
  return grid;
}
