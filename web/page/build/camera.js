// Which part of the board the map shows, and how large.
//
// A point on the board is measured in cells from the board's top left corner, so the middle of cell
// 1,1 is at (0.5, 0.5). A point on the screen is in CSS pixels from the map's top left corner.
// Doubles place a cell of the largest board to a millionth of its width.

import { clamp } from "../cells.js";

/** @typedef {{x: number, y: number}} Point */

/** The width of a cell on the map, in pixels, when it is zoomed in as far as it goes. */
const MAX_CELL_PX = 140;

/** The space that is left between the edge of the board and the edge of the map. */
const MARGIN_PX = 12;

/** The most cells that the map aims to have sampled for one view. */
const MAX_SAMPLES = 40_000;

/** The least width on the screen of the square that one sampled cell colours. */
const MIN_SAMPLE_PX = 2.5;

/**
 * When samples are more cells apart than this, the map doubles the distance between them. From far
 * out a look-up costs most, and the picture has the least detail.
 */
const FAR_STRIDE = 8;

/** A scale or a zoom factor that shows the whole board, since the camera goes no further out. */
export const WHOLE_BOARD = 0;

/** The map's position and zoom, which convert between points on the board and on the screen. */
export class Camera {
  #rows = 1;
  #cols = 1;
  #width = 1;
  #height = 1;
  #centre = { x: 0, y: 0 };
  #scale = 1;

  /** @returns {{rows: number, cols: number}} */
  get boardSize() {
    return { rows: this.#rows, cols: this.#cols };
  }

  /** @returns {number} The width of the map on the screen, in pixels. */
  get width() {
    return this.#width;
  }

  /** @returns {number} The height of the map on the screen, in pixels. */
  get height() {
    return this.#height;
  }

  /** @returns {Point} The point of the board that is in the middle of the map. */
  get centre() {
    return this.#centre;
  }

  /** @returns {number} The width of one cell on the screen, in pixels. */
  get scale() {
    return this.#scale;
  }

  /** @returns {number} The scale, in pixels for each cell, at which the whole board just fits. */
  get wholeScale() {
    const width = Math.max(this.#width - 2 * MARGIN_PX, 1);
    const height = Math.max(this.#height - 2 * MARGIN_PX, 1);
    return Math.min(width / this.#cols, height / this.#rows, MAX_CELL_PX);
  }

  /**
   * Changes to a board of `rows` by `cols` cells. The next `resize` then shows all of it.
   * @type {(rows: number, cols: number) => void}
   */
  setBoardSize(rows, cols) {
    this.#rows = rows;
    this.#cols = cols;
    this.#scale = WHOLE_BOARD;
  }

  /**
   * Sets the size of the map on the screen, in pixels. A board that was wholly in view stays so.
   * @type {(width: number, height: number) => void}
   */
  resize(width, height) {
    const wasWhole = this.#scale <= this.wholeScale;
    this.#width = width;
    this.#height = height;
    this.look(this.#centre, wasWhole ? WHOLE_BOARD : this.#scale);
  }

  /**
   * Puts the board's point `centre` in the middle of the map, at `scale` pixels for each cell, or
   * goes as near to that as the board's edges and the limits of zoom allow.
   * @type {(centre: Point, scale: number) => void}
   */
  look({ x, y }, scale) {
    this.#scale = this.#allowedScale(scale);
    this.#centre = {
      x: this.#allowedCentre(x, this.#cols, this.#width),
      y: this.#allowedCentre(y, this.#rows, this.#height),
    };
  }

  /**
   * Returns the scale nearest to `wanted` that is within the map's limits of zoom.
   * @type {(wanted: number) => number}
   */
  #allowedScale(wanted) {
    return clamp(wanted, this.wholeScale, MAX_CELL_PX);
  }

  /**
   * Returns the coordinate nearest to `wanted` at which the map may be centred along one axis,
   * without showing more than a margin beyond the board. Along that axis the board is `cells` long,
   * and the map `pixels`. A board that is shorter than the map is centred.
   * @type {(wanted: number, cells: number, pixels: number) => number}
   */
  #allowedCentre(wanted, cells, pixels) {
    const halfView = Math.min((pixels / 2 - MARGIN_PX) / this.#scale, cells / 2);
    return clamp(wanted, halfView, cells - halfView);
  }

  /**
   * Drags the board across the screen by `right` and `down` pixels.
   * @type {(right: number, down: number) => void}
   */
  drag(right, down) {
    const x = this.#centre.x - right / this.#scale;
    const y = this.#centre.y - down / this.#scale;
    this.look({ x, y }, this.#scale);
  }

  /**
   * Magnifies the map by `factor`. What is under `pivot`, a point on the screen, stays there.
   * @type {(factor: number, pivot: Point) => void}
   */
  zoom(factor, pivot) {
    const held = this.toBoard(pivot);
    const scale = this.#allowedScale(this.#scale * factor);
    const x = held.x - (pivot.x - this.#width / 2) / scale;
    const y = held.y - (pivot.y - this.#height / 2) / scale;
    this.look({ x, y }, scale);
  }

  /**
   * Converts a point on the screen, in pixels, to a point on the board, in cells.
   * @type {(point: Point) => Point}
   */
  toBoard({ x, y }) {
    const { centre, scale, width, height } = this;
    return { x: centre.x + (x - width / 2) / scale, y: centre.y + (y - height / 2) / scale };
  }

  /**
   * Converts a point on the board, in cells, to a point on the screen, in pixels.
   * @type {(point: Point) => Point}
   */
  toScreen({ x, y }) {
    const { centre, scale, width, height } = this;
    return { x: (x - centre.x) * scale + width / 2, y: (y - centre.y) * scale + height / 2 };
  }

  /**
   * Returns the cell of the board that is nearest to `point` on the screen.
   * @type {(point: Point) => Cell}
   */
  cellAt(point) {
    const { x, y } = this.toBoard(point);
    return [clamp(Math.floor(y) + 1, 1, this.#rows), clamp(Math.floor(x) + 1, 1, this.#cols)];
  }

  /**
   * Whether the middle of `cell` is on the screen.
   * @type {(cell: Cell) => boolean}
   */
  sees(cell) {
    const { x, y } = this.toScreen(middleOf(cell));
    return x > 0 && y > 0 && x < this.#width && y < this.#height;
  }

  /** @returns {{from: Cell, to: Cell}} The top left and the bottom right cell on the screen. */
  get visibleCells() {
    return { from: this.cellAt({ x: 0, y: 0 }), to: this.cellAt({ x: this.#width, y: this.#height }) };
  }

  /**
   * The part of the board to ask the engine for, and the side of the squares in each of which it
   * should sample one cell. The part is what is on the screen, rounded outwards to whole squares,
   * so that the same cells are sampled as the map is dragged.
   * @returns {{from: Cell, to: Cell, stride: number}}
   */
  get sampledCells() {
    const samplePx = Math.max(MIN_SAMPLE_PX, Math.sqrt((this.#width * this.#height) / MAX_SAMPLES));
    const finestStride = 2 ** Math.max(Math.ceil(Math.log2(samplePx / this.#scale)), 0);
    const stride = finestStride > FAR_STRIDE ? 2 * finestStride : finestStride;
    const { from, to } = this.visibleCells;
    const [top, left] = from.map((coordinate) => coordinate - ((coordinate - 1) % stride));
    const [bottom, right] = to.map((coordinate) => Math.ceil(coordinate / stride) * stride);
    return { from: [top, left], to: [Math.min(bottom, this.#rows), Math.min(right, this.#cols)], stride };
  }
}

/**
 * Returns the point on the board, measured in cells, that is in the middle of `cell`.
 * @type {(cell: Cell) => Point}
 */
export const middleOf = ([row, col]) => ({ x: col - 0.5, y: row - 0.5 });
