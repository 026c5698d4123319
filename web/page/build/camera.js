// Where the map looks. Positions on the board are in cells from its top left corner, and those on the
// screen in CSS pixels. Doubles place a cell of the largest board to a millionth of its width.

/** @typedef {{x: number, y: number}} Point */

const MAX_CELL_PX = 140;
const MARGIN_PX = 12;
/** The most samples to ask for, and the least room for each. */
const SAMPLES = 40_000;
const MIN_SAMPLE_PX = 2.5;
const FAR_STRIDE = 8;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  rows = 1;
  cols = 1;
  width = 1;
  height = 1;
  centre = { x: 0, y: 0 };
  /** Pixels for each cell. */
  scale = 1;

  /** @returns {number} The scale at which the whole board just fits. */
  get wholeScale() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(side - 2 * MARGIN_PX, 1));
    return Math.min(width / this.cols, height / this.rows, MAX_CELL_PX);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const wasWhole = this.scale <= this.wholeScale;
    Object.assign(this, { width, height });
    this.look(this.centre, wasWhole ? 0 : this.scale);
  }

  /** @type {(centre: Point, scale: number) => void} Goes as near to these as the board allows. */
  look({ x, y }, scale) {
    this.scale = clamp(scale, this.wholeScale, MAX_CELL_PX);
    /** @type {(at: number, cells: number, pixels: number) => number} */
    const within = (at, cells, pixels) => {
      const reach = Math.min((pixels / 2 - MARGIN_PX) / this.scale, cells / 2);
      return clamp(at, reach, cells - reach);
    };
    this.centre = { x: within(x, this.cols, this.width), y: within(y, this.rows, this.height) };
  }

  /** @type {(right: number, down: number) => void} */
  drag(right, down) {
    this.look({ x: this.centre.x - right / this.scale, y: this.centre.y - down / this.scale }, this.scale);
  }

  /** @type {(factor: number, pivot: Point) => void} What is under the pivot stays there. */
  zoom(factor, pivot) {
    const [held, scale] = [this.toBoard(pivot), clamp(this.scale * factor, this.wholeScale, MAX_CELL_PX)];
    const [right, down] = [pivot.x - this.width / 2, pivot.y - this.height / 2];
    this.look({ x: held.x - right / scale, y: held.y - down / scale }, scale);
  }

  /** @type {(point: Point) => Point} */
  toBoard({ x, y }) {
    const { centre, scale, width, height } = this;
    return { x: centre.x + (x - width / 2) / scale, y: centre.y + (y - height / 2) / scale };
  }

  /** @type {(point: Point) => Point} */
  toScreen({ x, y }) {
    const { centre, scale, width, height } = this;
    return { x: (x - centre.x) * scale + width / 2, y: (y - centre.y) * scale + height / 2 };
  }

  /** @type {(point: Point) => Cell} The nearest cell to a point on the screen. */
  cellAt(point) {
    const { x, y } = this.toBoard(point);
    return [clamp(Math.floor(y) + 1, 1, this.rows), clamp(Math.floor(x) + 1, 1, this.cols)];
  }

  /** @type {(cell: Cell) => boolean} */
  sees(cell) {
    const { x, y } = this.toScreen(middle(cell));
    return x > 0 && y > 0 && x < this.width && y < this.height;
  }

  /** @returns {{from: Cell, to: Cell}} The corners of what is on the screen. */
  get inSight() {
    return { from: this.cellAt({ x: 0, y: 0 }), to: this.cellAt({ x: this.width, y: this.height }) };
  }

  /** @returns {{from: Cell, to: Cell, stride: number}} The samples keep their cells as the map is dragged. */
  get view() {
    const samplePx = Math.max(MIN_SAMPLE_PX, Math.sqrt((this.width * this.height) / SAMPLES));
    const finest = 2 ** Math.max(Math.ceil(Math.log2(samplePx / this.scale)), 0);
    // From far out a look-up costs most, and the picture has the least detail.
    const stride = finest > FAR_STRIDE ? 2 * finest : finest;
    const [top, left] = this.cellAt({ x: 0, y: 0 }).map((at) => at - ((at - 1) % stride));
    const [bottom, right] = this.cellAt({ x: this.width, y: this.height }).map(
      (at) => Math.ceil(at / stride) * stride,
    );
    return { from: [top, left], to: [Math.min(bottom, this.rows), Math.min(right, this.cols)], stride };
  }
}

/** @type {(cell: Cell) => Point} */
export const middle = ([row, col]) => ({ x: col - 0.5, y: row - 0.5 });
