// Draws the engine's latest answer where the camera now puts it, so that dragging never waits.

import { html } from "../dom.js";
import { middle } from "./camera.js";
import { SHADES } from "./colours.js";
import { lettering, LINE_HEIGHT, linesOf } from "./lettering.js";

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {{sight: Sight, map: MapView}} Answered
 * @typedef {{ordering: boolean, doors: boolean, hops: boolean, line: boolean}} Shown
 */

/** A strip of a board stays this thick, however far away it is. */
const MIN_BOARD_PX = 6;

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
function penFor(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the map.");
  return pen;
}

export class Painter {
  #samples = penFor(html("canvas"));
  /** @type {Answered | null} */
  #sampled = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.pen = penFor(canvas);
    this.camera = camera;
    this.style = getComputedStyle(canvas);
  }

  /** @type {(tour: TourSummary, answered: Answered | null, layers: Shown, spot: Cell | undefined) => void} */
  paint(tour, answered, layers, spot) {
    const { pen, camera } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    Object.assign(pen.canvas, { width, height });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    if (!answered) return;
    const { legs, hops } = answered.map;
    const weight = Math.min(camera.scale / 16, 2.5);

    if (layers.line && hops) {
      this.#paintCells(answered, 0);
      return this.#stroke(
        hops.map((hop) => this.#between(hop)),
        "--ink",
        Math.max(camera.scale * 0.09, 0.5),
      );
    }
    // Under numbers and lines the colours are pale.
    this.#paintCells(answered, answered.map.numbers || hops || legs?.blocks.length ? 0.42 : 1);
    if (legs)
      this.#stroke(
        legs.blocks.map((block) => this.#outline(block)),
        "--rule",
        Math.max(weight * 0.7, 0.5),
      );
    if (hops && layers.hops)
      this.#stroke(
        hops.map((hop) => this.#between(hop)),
        "--trail",
        weight * 0.7,
      );
    if (legs && layers.ordering) {
      const centres = legs.blocks.map(
        ([a, b]) => /** @type {Cell} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]),
      );
      const links = legs.doors.map(({ blocks: [from, to] }) => this.#between([centres[from], centres[to]]));
      // Among numbers, a thin line would be taken for the path. There it is a pale band, wider than a cell.
      const isBand = answered.map.numbers !== null;
      const size = isBand ? camera.scale * 1.2 : Math.min(camera.scale * 0.9, 16);
      const arrows = links.map((link) => arrowhead(link, 0.55, size));
      pen.globalAlpha = isBand ? 0.3 : 1;
      this.#stroke(links, "--ordering", isBand ? camera.scale * 2 : 1 + weight * 1.6);
      pen.globalAlpha = 1;
      this.#stroke(arrows, "--ordering", 1 + weight * 1.6);
    }
    if (legs && layers.doors && camera.scale >= 4) {
      const doors = legs.doors.map(({ hop }) => this.#between(hop));
      const size = Math.min(camera.scale * 0.45, 10);
      this.#stroke(
        [...doors, ...doors.map((door) => arrowhead(door, 0.86, size))],
        "--bad",
        0.6 + weight * 0.7,
      );
    }
    this.#paintNumbers(answered, tour.lastStep.length);
    this.#flag(tour.start, "start");
    this.#flag(tour.end, "end");
    if (spot) this.#stroke([this.#outline([spot, spot], 12)], "--focus", 3);
  }

  /** @type {(answered: Answered, strength: number) => void} */
  #paintCells(answered, strength) {
    const { pen, camera } = this;
    const { from, to, stride } = answered.sight;
    const [rows, cols] = [to[0] - from[0] + 1, to[1] - from[1] + 1];
    if (this.#sampled !== answered) {
      const image = new ImageData(Math.ceil(cols / stride), Math.ceil(rows / stride));
      new Uint32Array(image.data.buffer).set(answered.map.shades.map((shade) => SHADES[shade]));
      Object.assign(this.#samples.canvas, { width: image.width, height: image.height });
      this.#samples.putImageData(image, 0, 0);
      this.#sampled = answered;
    }
    const [corner, , opposite] = this.#outline([from, to], MIN_BOARD_PX);
    const box = /** @type {const} */ ([corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y]);
    pen.fillStyle = this.#colour("--card");
    pen.fillRect(...box);
    pen.imageSmoothingEnabled = false;
    pen.globalAlpha = strength;
    // A strip may be far thinner than one sample.
    pen.drawImage(this.#samples.canvas, 0, 0, Math.max(cols / stride, 1), Math.max(rows / stride, 1), ...box);
    pen.globalAlpha = 1;
    if (camera.scale < 12 || stride > 1 || strength === 0) return;
    const downs = Array.from({ length: cols + 1 }, (_, index) => corner.x + index * camera.scale);
    const acrosses = Array.from({ length: rows + 1 }, (_, index) => corner.y + index * camera.scale);
    pen.fillStyle = this.#colour("--faint");
    downs.forEach((x) => pen.fillRect(x - 0.5, corner.y, 1, box[3]));
    acrosses.forEach((y) => pen.fillRect(corner.x, y - 0.5, box[2], 1));
  }

  /** @type {(answered: Answered, digits: number) => void} */
  #paintNumbers({ sight: { from, to }, map: { numbers, shades } }, digits) {
    const { pen, camera } = this;
    const [{ perLine, size }, cols] = [lettering(digits), to[1] - from[1] + 1];
    const fontPx = size * camera.scale;
    pen.font = `500 ${fontPx}px ${this.style.fontFamily}`;
    pen.fillStyle = this.#colour("--ink");
    numbers?.forEach((step, index) => {
      if (shades[index] < 2) return;
      const { x, y } = camera.toScreen(
        middle([from[0] + Math.floor(index / cols), from[1] + (index % cols)]),
      );
      const lines = linesOf(step, perLine);
      lines.forEach((line, row) =>
        pen.fillText(line, x, y + (row - (lines.length - 1) / 2) * fontPx * LINE_HEIGHT),
      );
    });
  }

  /** @type {(cell: Cell, name: string) => void} */
  #flag(cell, name) {
    const { pen, camera } = this;
    if (!camera.sees(cell)) return;
    const outline = this.#outline([cell, cell], 7);
    this.#stroke([outline], "--ink", 2);
    // A label would cover the cells beside it, and numbers tell the two ends apart.
    if (camera.scale >= 12) return;
    const x = Math.min(Math.max((outline[0].x + outline[2].x) / 2, 19), camera.width - 19);
    const y = outline[0].y > 12 ? outline[0].y - 4 : outline[2].y + 4;
    pen.fillStyle = this.#colour("--ink");
    pen.beginPath();
    pen.roundRect(x - 18, y - 7, 36, 14, 7);
    pen.fill();
    pen.fillStyle = this.#colour("--card");
    pen.font = `600 10px ${this.style.fontFamily}`;
    pen.fillText(name, x, y);
  }

  /** @type {(corners: [Cell, Cell], leastPx?: number) => Point[]} */
  #outline([[top, left], [bottom, right]], leastPx = 0) {
    const [a, b] = [
      { x: left - 1, y: top - 1 },
      { x: right, y: bottom },
    ].map((corner) => this.camera.toScreen(corner));
    const [wider, taller] = [b.x - a.x, b.y - a.y].map((side) => Math.max(leastPx - side, 0) / 2);
    const [near, far] = [
      { x: a.x - wider, y: a.y - taller },
      { x: b.x + wider, y: b.y + taller },
    ];
    return [near, { x: far.x, y: near.y }, far, { x: near.x, y: far.y }, near];
  }

  /** @type {(cells: Cell[]) => Point[]} */
  #between(cells) {
    return cells.map((cell) => this.camera.toScreen(middle(cell)));
  }

  /** @type {(lines: Point[][], colour: string, width: number) => void} */
  #stroke(lines, colour, width) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.#colour(colour), lineWidth: width });
    // One long path that crosses itself is far slower to draw than many short ones.
    for (const line of lines) {
      pen.beginPath();
      line.forEach(({ x, y }) => pen.lineTo(x, y));
      pen.stroke();
    }
  }

  /** @type {(name: string) => string} */
  #colour(name) {
    return this.style.getPropertyValue(name);
  }
}

/** @type {(line: Point[], along: number, size: number) => Point[]} */
function arrowhead([from, to], along, size) {
  const tip = { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along };
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  /** @type {(turn: number) => Point} */
  const barb = (turn) => ({
    x: tip.x + size * Math.cos(angle + turn),
    y: tip.y + size * Math.sin(angle + turn),
  });
  return [barb(-0.5), tip, barb(0.5)];
}
