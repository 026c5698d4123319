// A board on the screen: a grid for the pointer, the keyboard and the screen reader, with lines over it.

import { html, svg } from "./dom.js";
import { cellName } from "./words.js";

/**
 * @typedef {object} Mark
 * @property {Cell[]} cells
 * @property {string} kind A class for the cells. Those of the kind `open` can be jumped to with N.
 * @property {string} [says] What a screen reader hears in place of the look.
 * @property {string} [text] Shown in a cell with no number.
 *
 * @typedef {object} Line
 * @property {Cell[]} cells
 * @property {string} kind
 *
 * @typedef {object} Scene
 * @property {Grid} grid
 * @property {number} lastStep The step that takes the last colour.
 * @property {Mark[]} [marks]
 * @property {Line[]} [lines]
 */

/** A finger that misses a small open cell by less than this is taken to mean it. */
const FINGER_PX = 20;

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(cells: Cell[]) => string} */
const points = (cells) => cells.map(([row, col]) => `${col - 0.5},${row - 0.5}`).join(" ");

/**
 * Hops along one line would hide each other, so those of a route bend. A dot marks each cell where it lands.
 * @type {(cells: Cell[], kind: string) => SVGElement}
 */
function routeShape(cells, kind) {
  const hops = cells.slice(1).map(([row, col], index) => {
    const [down, right] = [row - cells[index][0], col - cells[index][1]];
    return `q${right / 2 + down * 0.3} ${down / 2 - right * 0.3} ${right} ${down}`;
  });
  const dots = cells.map((cell) => `M${points([cell])}h0`);
  const path = svg("path", { d: `M${points([cells[0]])}${hops.join("")}` });
  return svg("g", { class: kind }, path, svg("path", { d: dots.join(""), class: "dots" }));
}

/** @type {(side: number, path: Cell[]) => Grid} */
export function squareAlong(side, path) {
  const grid = Array.from({ length: side }, () => Array(side).fill(0));
  path.forEach(([row, col], index) => (grid[row - 1][col - 1] = index + 1));
  return grid;
}

export class Board {
  /** @type {HTMLElement[]} */
  #cells = [];
  #cols = 0;
  #cursor = 0;
  #grid = html("div", { role: "grid", class: "cells" });
  #lines = svg("svg", { class: "lines", "aria-hidden": "true" });
  #drawnLines = "";

  /**
   * @param {HTMLElement} host Its `data-name` names the board.
   * @param {(cell: Cell) => void} choose
   */
  constructor(host, choose) {
    this.host = host;
    this.#grid.setAttribute("aria-label", host.dataset.name ?? "");
    this.#grid.addEventListener("click", (event) => {
      const index = this.#indexMeantBy(event);
      if (index < 0) return;
      this.#moveTo(index);
      choose(this.cursor);
    });
    this.#grid.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const index = this.#indexAfter(event);
      if (index !== null) this.#moveTo(index);
      else if (event.key.toLowerCase() === "n") this.jump(event.shiftKey);
      else if (event.key === "Enter" || event.key === " ") choose(this.cursor);
      else return;
      event.preventDefault();
    });
    this.#grid.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#setCursor(this.#cells.indexOf(target));
    });
  }

  /** @returns {Cell} The cell that has, or would get, the keyboard's focus. */
  get cursor() {
    return [Math.floor(this.#cursor / this.#cols) + 1, (this.#cursor % this.#cols) + 1];
  }

  /** @type {(cell?: Cell) => void} */
  focus(cell = this.cursor) {
    this.#moveTo(this.#index(cell));
  }

  /** @type {(cell: Cell) => void} Moves the cursor, and leaves the focus where it is. */
  point(cell) {
    this.#setCursor(this.#index(cell));
  }

  /** @type {(isBackwards: boolean) => void} Goes to the next cell that is open. */
  jump(isBackwards) {
    const open = this.#cells.flatMap((cell, index) => (cell.matches(".open") ? [index] : []));
    const [before, after] = [open.findLast((at) => at < this.#cursor), open.find((at) => at > this.#cursor)];
    this.#moveTo((isBackwards ? (before ?? open.at(-1)) : (after ?? open[0])) ?? this.#cursor);
  }

  /** @type {(cell: Cell) => void} Scrolls a board that is larger than its frame. */
  centre(cell) {
    const [frame, target] = [this.host, this.#cells[this.#index(cell)]].map((e) => e.getBoundingClientRect());
    this.host.scrollBy(target.x - frame.x - frame.width / 2, target.y - frame.y - frame.height / 2);
  }

  /** @type {(scene: Scene) => void} */
  paint({ grid, lastStep, marks = [], lines = [] }) {
    if (grid[0].length !== this.#cols || grid.length * this.#cols !== this.#cells.length) {
      this.#lay(grid.length, grid[0].length);
    }
    /** @type {Mark[][]} */
    const marksOf = this.#cells.map(() => []);
    for (const mark of marks) for (const cell of mark.cells) marksOf[this.#index(cell)]?.push(mark);

    grid.flat().forEach((step, index) => {
      const [element, own] = [this.#cells[index], marksOf[index]];
      const state = step === null ? "hole" : step ? "filled" : "empty";
      const place = cellName([Math.floor(index / this.#cols) + 1, (index % this.#cols) + 1]);
      const label = [step || state, place, ...own.flatMap((mark) => mark.says ?? [])].join(", ");
      const classes = ["cell", state, ...own.map((mark) => mark.kind)].join(" ");
      const text = step ? String(step) : (own.findLast((mark) => mark.text)?.text ?? "");
      const look = [label, classes, text, step && lastStep].join();
      if (element.dataset.look === look) return;
      Object.assign(element, { className: classes, ariaLabel: label }).dataset.look = look;
      element.style.setProperty("--heat", String(Math.min((step ?? 0) / lastStep, 1)));
      element.replaceChildren(html("span", {}, text));
    });
    if (grid.flat()[this.#cursor] === null) this.#setCursor(grid.flat().findIndex((step) => step !== null));
    this.host.style.setProperty("--digits", String(Math.max(String(lastStep).length, 2)));

    const drawn = JSON.stringify(lines);
    if (drawn === this.#drawnLines) return;
    this.#drawnLines = drawn;
    const shapes = lines.map(({ cells, kind }) =>
      kind.startsWith("route")
        ? routeShape(cells, kind)
        : svg("polyline", { points: points(cells), class: kind }),
    );
    shapes
      .filter((shape) => shape.matches(".whole"))
      .forEach((shape) => shape.setAttribute("pathLength", "1"));
    this.#lines.replaceChildren(...shapes);
  }

  /** @type {(rows: number, cols: number) => void} */
  #lay(rows, cols) {
    this.#cols = cols;
    this.#cells = Array.from({ length: rows * cols }, () => html("div", { role: "gridcell", tabindex: -1 }));
    this.#grid.replaceChildren();
    for (let row = 0; row < rows; row++) {
      this.#grid.append(html("div", { role: "row" }, ...this.#cells.slice(row * cols, (row + 1) * cols)));
    }
    /** @type {(kind: string, length: number) => HTMLElement} */
    const axis = (kind, length) => {
      const labels = Array.from({ length }, (_, index) => html("span", {}, String(index + 1)));
      return html("div", { class: `axis ${kind}`, "aria-hidden": "true" }, ...labels);
    };
    const field = html("div", { class: "field" }, this.#grid, this.#lines);
    this.host.replaceChildren(
      html("div", { class: "board" }, axis("across", cols), axis("down", rows), field),
    );
    this.host.style.setProperty("--rows", String(rows));
    this.host.style.setProperty("--cols", String(cols));
    this.#lines.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
    this.#setCursor(0);
  }

  /** @type {(cell: Cell) => number} */
  #index([row, col]) {
    return (row - 1) * this.#cols + col - 1;
  }

  /** @type {(index: number) => void} */
  #setCursor(index) {
    this.#cells[this.#cursor]?.setAttribute("tabindex", "-1");
    this.#cursor = index;
    this.#cells[index].tabIndex = 0;
  }

  /** @type {(index: number) => void} */
  #moveTo(index) {
    this.#setCursor(index);
    this.#cells[index].focus();
  }

  /** @type {(event: KeyboardEvent) => number | null} */
  #indexAfter({ key }) {
    const [[row, col], arrow] = [this.cursor, ARROWS[key]];
    if (arrow) {
      const index = this.#index([row + arrow[0], Math.min(Math.max(col + arrow[1], 1), this.#cols)]);
      return index in this.#cells ? index : this.#cursor;
    }
    if (key === "Home" || key === "End") return this.#index([row, key === "Home" ? 1 : this.#cols]);
    return null;
  }

  /** @type {(event: MouseEvent) => number} */
  #indexMeantBy(event) {
    const hit = event.target instanceof Element ? event.target.closest(".cell") : null;
    const isFinger = event instanceof PointerEvent && event.pointerType === "touch";
    /** @type {(cell: Element) => number} */
    const distance = (cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    };
    const open =
      isFinger && hit?.matches(".empty:not(.open)") ? [...this.#grid.querySelectorAll(".open")] : [];
    const meant = open.filter((cell) => distance(cell) < FINGER_PX).sort((a, b) => distance(a) - distance(b));
    return this.#cells.findIndex((cell) => cell === (meant[0] ?? hit));
  }
}
