// A canvas on which the user paints a shape, by pointer or by keyboard. A stroke that begins on a
// hole paints cells, and one that begins on a cell rubs cells out.

import { ARROW_MOVES, clamp } from "../cells.js";
import { longerSideOf } from "./outline.js";

/** @typedef {import("./outline.js").Mask} Mask */

/**
 * A square of the easel's grid, as a row and a column from 0.
 * @typedef {[row: number, col: number]} Square
 */

/** How far the brush reaches on each side of the pointer, as a share of the shape's longer side. */
const BRUSH_REACH = 1 / 30;

/** The least length of the longer side of the easel's canvas, in pixels. */
const CANVAS_PX = 800;

/** The gap between the easel's squares, in pixels. Only squares wider than `CROWDED_PX` have it. */
const GAP_PX = 2;
const CROWDED_PX = 12;

/** The thickness of the outline round the square that the keyboard is on. */
const CURSOR_LINE_PX = 6;

/** A grid on a canvas, on which the user paints the cells of a shape. */
export class Easel {
  /** @type {Mask} */
  #mask = [[false]];
  /** @type {Square} The square that the keyboard is on. */
  #cursor = [0, 0];
  /**
   * The stroke that the pointer is making: whether it paints cells or holes, and the square that it
   * has reached.
   * @type {{paintsCells: boolean, last: Square} | null}
   */
  #stroke = null;
  #canvas;
  #listener;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{onStrokeStart: () => void, onStrokeEnd: () => void}} listener Is told before and after
   *   the user changes the shape.
   */
  constructor(canvas, listener) {
    this.#canvas = canvas;
    this.#listener = listener;
    canvas.addEventListener("pointerdown", (event) => this.#startStroke(event));
    canvas.addEventListener("pointermove", (event) => this.#continueStroke(event));
    canvas.addEventListener("lostpointercapture", () => {
      this.#stroke = null;
      listener.onStrokeEnd();
    });
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
    canvas.addEventListener("focus", () => this.#draw());
    canvas.addEventListener("blur", () => this.#draw());
  }

  /** @returns {Mask} The shape as it is painted now. */
  get mask() {
    return this.#mask;
  }

  /**
   * Replaces the shape on the easel with `mask`.
   * @type {(mask: Mask) => void}
   */
  show(mask) {
    this.#mask = mask;
    this.#moveCursor(this.#cursor);
  }

  /**
   * Puts the keyboard's cursor on `square`, or as near as the grid allows, and redraws the easel.
   * @type {(square: Square) => void}
   */
  #moveCursor(square) {
    this.#cursor = this.#nearest(square);
    this.#draw();
  }

  /**
   * Draws the shape on the canvas, and the cursor too if the keyboard is in use there.
   * @returns {void}
   */
  #draw() {
    const mask = this.#mask;
    const context = this.#canvas.getContext("2d");
    const style = getComputedStyle(this.#canvas);
    const side = Math.ceil(CANVAS_PX / longerSideOf(mask));
    this.#canvas.width = side * mask[0].length;
    this.#canvas.height = side * mask.length;
    if (!context) return;

    const cellColour = style.getPropertyValue("--accent");
    const holeColour = style.getPropertyValue("--card");
    const gap = side > CROWDED_PX ? GAP_PX : 0;
    for (const [row, squares] of mask.entries()) {
      for (const [col, isCell] of squares.entries()) {
        context.fillStyle = isCell ? cellColour : holeColour;
        context.fillRect(side * col + gap / 2, side * row + gap / 2, side - gap, side - gap);
      }
    }

    if (!this.#canvas.matches(":focus-visible")) return;
    const [row, col] = this.#cursor;
    context.strokeStyle = style.getPropertyValue("--focus");
    context.lineWidth = CURSOR_LINE_PX;
    context.strokeRect(side * col, side * row, side, side);
  }

  /** @type {(event: PointerEvent) => void} */
  #startStroke(event) {
    const square = this.#squareUnder(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#listener.onStrokeStart();
    const paintsCells = !this.#isCell(square);
    this.#stroke = { paintsCells, last: square };
    this.#paintLine(square, square, paintsCells);
  }

  /** @type {(event: PointerEvent) => void} */
  #continueStroke(event) {
    if (!this.#stroke) return;
    const from = this.#stroke.last;
    const to = this.#squareUnder(event);
    this.#stroke.last = to;
    this.#paintLine(from, to, this.#stroke.paintsCells);
  }

  /**
   * Handles a key on the easel: an arrow moves the cursor, and Space dabs the brush there.
   * @type {(event: KeyboardEvent) => void}
   */
  #onKey(event) {
    const move = ARROW_MOVES[event.key];
    if (move) {
      event.preventDefault();
      const [row, col] = this.#cursor;
      const [down, right] = move;
      this.#moveCursor([row + down, col + right]);
    } else if (event.key === " ") {
      event.preventDefault();
      this.#listener.onStrokeStart();
      const paintsCells = !this.#isCell(this.#cursor);
      this.#paintLine(this.#cursor, this.#cursor, paintsCells);
      this.#listener.onStrokeEnd();
    }
  }

  /**
   * Drags the square brush in a straight line from the square `from` to the square `to`, and leaves
   * the cursor there. The brush makes cells if `paintsCells` is true, and otherwise holes.
   * @type {(from: Square, to: Square, paintsCells: boolean) => void}
   */
  #paintLine(from, to, paintsCells) {
    const reach = Math.floor(BRUSH_REACH * longerSideOf(this.#mask));
    const down = to[0] - from[0];
    const right = to[1] - from[1];
    const dabs = Math.max(Math.abs(down), Math.abs(right), 1);
    for (let dab = 0; dab <= dabs; dab++) {
      const row = Math.round(from[0] + (down * dab) / dabs);
      const col = Math.round(from[1] + (right * dab) / dabs);
      for (const squares of this.#mask.slice(Math.max(row - reach, 0), row + reach + 1)) {
        squares.fill(paintsCells, Math.max(col - reach, 0), col + reach + 1);
      }
    }
    this.#moveCursor(to);
  }

  /** @type {(square: Square) => boolean} */
  #isCell([row, col]) {
    return this.#mask[row][col];
  }

  /**
   * Returns the square of the grid that is under the pointer of `event`, or nearest to it.
   * @type {(event: PointerEvent) => Square}
   */
  #squareUnder({ clientX, clientY }) {
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    const row = Math.floor(((clientY - y) / height) * this.#mask.length);
    const col = Math.floor(((clientX - x) / width) * this.#mask[0].length);
    return this.#nearest([row, col]);
  }

  /**
   * Returns the square of the grid that is nearest to `square`, which may lie outside the grid.
   * @type {(square: Square) => Square}
   */
  #nearest([row, col]) {
    return [clamp(row, 0, this.#mask.length - 1), clamp(col, 0, this.#mask[0].length - 1)];
  }
}
