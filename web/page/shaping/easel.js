// A grid to paint a shape on, by pointer or by keyboard.

/** @typedef {boolean[][]} Mask */

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A finger's brush is about this share of the longer side. */
const BRUSH = 1 / 30;
const CANVAS_PX = 800;

export class Easel {
  /** @type {Mask} */
  mask = [[false]];
  /** The row and column, from 0, that the keyboard is on. */
  #cursor = [0, 0];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{begun: () => void, ended: () => void}} strokes
   */
  constructor(canvas, { begun, ended }) {
    this.canvas = canvas;
    /** @type {{ink: boolean, last: number[]} | null} A stroke that begins on a cell rubs out. */
    let stroke = null;
    canvas.addEventListener("pointerdown", (event) => {
      const [row, col] = this.#under(event);
      canvas.setPointerCapture(event.pointerId);
      begun();
      stroke = { ink: !this.mask[row][col], last: [row, col] };
      this.#stroke(stroke.last, stroke.last, stroke.ink);
    });
    canvas.addEventListener(
      "pointermove",
      (event) => stroke && this.#stroke(stroke.last, (stroke.last = this.#under(event)), stroke.ink),
    );
    canvas.addEventListener("lostpointercapture", () => {
      stroke = null;
      ended();
    });
    canvas.addEventListener("keydown", (event) => {
      const [[row, col], arrow] = [this.#cursor, ARROWS[event.key]];
      if (!arrow && event.key !== " ") return;
      event.preventDefault();
      if (arrow) return this.show(this.mask, this.#within(row + arrow[0], col + arrow[1]));
      begun();
      this.#stroke(this.#cursor, this.#cursor, !this.mask[row][col]);
      ended();
    });
    for (const event of ["focus", "blur"]) canvas.addEventListener(event, () => this.show(this.mask));
  }

  /** @type {(mask: Mask, cursor?: number[]) => void} */
  show(mask, [row, col] = this.#cursor) {
    this.mask = mask;
    this.#cursor = this.#within(row, col);
    const [pen, style] = [this.canvas.getContext("2d"), getComputedStyle(this.canvas)];
    const side = Math.ceil(CANVAS_PX / Math.max(mask.length, mask[0].length));
    Object.assign(this.canvas, { width: side * mask[0].length, height: side * mask.length });
    if (!pen) return;
    const [ink, ground, gap] = [
      style.getPropertyValue("--accent"),
      style.getPropertyValue("--card"),
      side > 12 ? 2 : 0,
    ];
    mask.forEach((cells, y) =>
      cells.forEach((isCell, x) => {
        pen.fillStyle = isCell ? ink : ground;
        pen.fillRect(side * x + gap / 2, side * y + gap / 2, side - gap, side - gap);
      }),
    );
    if (!this.canvas.matches(":focus-visible")) return;
    Object.assign(pen, { strokeStyle: style.getPropertyValue("--focus"), lineWidth: 6 });
    pen.strokeRect(side * this.#cursor[1], side * this.#cursor[0], side, side);
  }

  /** @type {(from: number[], to: number[], ink: boolean) => void} */
  #stroke(from, to, ink) {
    const reach = Math.floor(BRUSH * Math.max(this.mask.length, this.mask[0].length));
    const dabs = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let dab = 0; dab <= dabs; dab++) {
      const [row, col] = [0, 1].map((axis) =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * dab) / dabs),
      );
      for (const cells of this.mask.slice(Math.max(row - reach, 0), row + reach + 1)) {
        cells.fill(ink, Math.max(col - reach, 0), col + reach + 1);
      }
    }
    this.show(this.mask, to);
  }

  /** @type {(event: PointerEvent) => number[]} */
  #under({ clientX, clientY }) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const [down, across] = [(clientY - y) / height, (clientX - x) / width];
    return this.#within(Math.floor(down * this.mask.length), Math.floor(across * this.mask[0].length));
  }

  /** @type {(row: number, col: number) => number[]} */
  #within(row, col) {
    return [
      Math.min(Math.max(row, 0), this.mask.length - 1),
      Math.min(Math.max(col, 0), this.mask[0].length - 1),
    ];
  }
}
