// The map of a tour: what is in view, the cell that is picked, and how far a replay has come.

import { find, input, onClick, part } from "../dom.js";
import { ask } from "../engine/index.js";
import { recall, remember } from "../storage.js";
import { grouped } from "../words.js";
import { alarm, coalesced, whileBusy } from "../work.js";
import { Camera, clamp, middle } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { lettering } from "./lettering.js";
import { Painter } from "./painter.js";

/** The least size of a cell, in pixels, at which each layer can be made out. */
const LEAST_PX = { ordering: 2.4, doors: 4, hops: 8, line: 3.5 };
const LEAST_FONT_PX = 7.5;
const EASY_FONT_PX = 13;

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(layer: string) => boolean} */
const isShown = (layer) => input(`show-${layer}`).checked;

export class TourMap {
  camera = new Camera();
  /** @type {TourSummary | null} */
  tour = null;
  /** @type {import("./painter.js").Answered | null} */
  answered = null;
  /** @type {string | null} */
  until = null;
  /** @type {Cell | undefined} */
  #spot;
  #canvas = find("map", HTMLCanvasElement);
  #painter = new Painter(this.#canvas, this.camera);
  #frame = 0;
  /** @type {{centre: import("./camera.js").Point, scale: number} | null} */
  #keptView = null;

  /** @param {() => void} changed Is told when the view or its layers change. */
  constructor(changed) {
    this.changed = changed;
    const moved = () => this.refresh();
    listenForGestures(this.#canvas, this.camera, {
      moved,
      tapped: (at) => this.#pick(this.camera.cellAt(at)),
    });
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    onClick("zoom-in", () => this.#zoom(this.#zoomStep));
    onClick("zoom-out", () => this.#zoom(1 / this.#zoomStep));
    onClick("zoom-whole", () => this.#zoom(0));
    part("layers").addEventListener("change", moved);
    new ResizeObserver(() => this.measure()).observe(this.#canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", moved);
    addEventListener("pagehide", () => this.#keepView());
  }

  /** @type {(tour: TourSummary | null) => void} */
  show(tour) {
    const isSameBoard = tour?.rows === this.camera.rows && tour.cols === this.camera.cols;
    [this.tour, this.answered, this.until, this.#spot] = [tour, null, null, undefined];
    part("spot").textContent = "Pick a cell to see its step.";
    if (!tour || isSameBoard) return;
    const { link, centre, scale } = recall("view") ?? {};
    // After a reload the map looks where it did, once it knows its size.
    this.#keptView = link === tour.link ? { centre, scale } : null;
    Object.assign(this.camera, { rows: tour.rows, cols: tour.cols, scale: 0 });
  }

  /** @returns {void} */
  #keepView() {
    const { centre, scale, wholeScale } = this.camera;
    if (this.tour) remember("view", scale > wholeScale ? { link: this.tour.link, centre, scale } : null);
  }

  /** @type {(place: Place, isToBeRead: boolean) => void} Marks a place, and brings it into view. */
  mark({ step, cell }, isToBeRead) {
    const { camera } = this;
    this.#spot = cell;
    const place = `row ${grouped(cell[0])}, column ${grouped(cell[1])}`;
    part("spot").textContent = step
      ? `Step ${grouped(step)} is at ${place}.`
      : `There is a hole at ${place}.`;
    if (isToBeRead) camera.look(middle(cell), Math.max(camera.scale, EASY_FONT_PX / this.#fontShare));
    else if (!camera.sees(cell)) camera.look(middle(cell), camera.scale);
    this.refresh();
  }

  /** @returns {void} */
  refresh() {
    const { from, to } = this.camera.inSight;
    const [rows, cols] = [0, 1].map((axis) => `${grouped(from[axis])} to ${grouped(to[axis])}`);
    part("in-view").textContent = `In view: rows ${rows}, columns ${cols}.`;
    this.changed();
    this.#paintSoon();
    this.#fetch();
  }

  #fetch = coalesced(async () => {
    const { tour, camera, until } = this;
    if (!tour) return;
    const numbers = camera.scale * this.#fontShare >= LEAST_FONT_PX;
    const hops = /** @type {const} */ (["hops", "line"]).some(
      (layer) => isShown(layer) && camera.scale >= LEAST_PX[layer],
    );
    const sight = { ...camera.view, until, numbers, hops, legs: camera.scale >= LEAST_PX.ordering };
    const map = await whileBusy(part("map-work"), "Drawing", null, ask("map", { link: tour.link, sight }));
    if (tour !== this.tour) return;
    this.answered = { sight, map };
    this.#paintSoon();
    this.#describe(tour, map);
  }, alarm);

  #lookUp = coalesced(async () => {
    const [tour, cell] = [this.tour, this.#spot];
    const place = tour && cell && (await ask("find", { link: tour.link, place: cell.join() }));
    if (place && tour === this.tour && cell === this.#spot) this.mark(place, false);
  }, alarm);

  /** @type {(tour: TourSummary, map: MapView) => void} */
  #describe({ isComposed }, { range, isExact, numbers }) {
    const layers = isShown("line") ? ["line"] : [...(isComposed ? ["ordering", "doors"] : []), "hops"];
    const hidden = Object.entries(LEAST_PX)
      .filter(([layer, least]) => layers.includes(layer) && isShown(layer) && this.camera.scale < least)
      .map(([layer]) => layer);
    const wanted = new Intl.ListFormat("en-GB").format([
      ...hidden,
      ...(numbers || isShown("line") ? [] : ["numbers"]),
    ]);
    part("zoom-advice").textContent = wanted && `Zoom in to see the ${wanted}.`;
    const steps = range?.map((step) => `${isExact ? "" : "about "}${grouped(step)}`) ?? ["none", ""];
    [part("first-shade").textContent, part("last-shade").textContent] = steps;
  }

  /** @returns {number} */
  get #fontShare() {
    return lettering(this.tour?.lastStep.length ?? 1).size;
  }

  /** @returns {number} Far from the numbers, each press goes further. */
  get #zoomStep() {
    return this.camera.scale < 0.05 ? 8 : 2;
  }

  /** @returns {void} */
  measure() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth === 0) return;
    this.camera.resize(clientWidth, clientHeight);
    if (this.#keptView) this.camera.look(this.#keptView.centre, this.#keptView.scale);
    this.#keptView = null;
    this.refresh();
  }

  /** @returns {void} */
  #paintSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const [ordering, doors, hops, line] = ["ordering", "doors", "hops", "line"].map(isShown);
      if (this.tour)
        this.#painter.paint(this.tour, this.answered, { ordering, doors, hops, line }, this.#spot);
    });
  }

  /** @type {(cell: Cell) => void} */
  #pick(cell) {
    this.#spot = cell;
    this.#paintSoon();
    this.#lookUp();
  }

  /** @returns {import("./camera.js").Point} The picked cell if it is in view, and otherwise the middle. */
  get #pivot() {
    const [camera, spot] = [this.camera, this.#spot];
    return camera.toScreen(spot && camera.sees(spot) ? middle(spot) : camera.centre);
  }

  /** @type {(factor: number) => void} */
  #zoom(factor) {
    this.camera.zoom(factor, this.#pivot);
    this.refresh();
  }

  /** @type {(event: KeyboardEvent) => void} */
  #press(event) {
    const [{ camera }, arrow] = [this, ARROWS[event.key]];
    const factor = { "+": this.#zoomStep, "=": this.#zoomStep, "-": 1 / this.#zoomStep, 0: 0 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || (!arrow && factor === undefined)) return;
    event.preventDefault();
    if (!arrow) return this.#zoom(factor ?? 1);
    const [[row, col], cells] = [
      camera.cellAt(this.#pivot),
      Math.ceil((event.shiftKey ? 160 : 16) / camera.scale),
    ];
    const cell = /** @type {Cell} */ ([
      clamp(row + arrow[0] * cells, 1, camera.rows),
      clamp(col + arrow[1] * cells, 1, camera.cols),
    ]);
    if (!camera.sees(cell)) camera.look(middle(cell), camera.scale);
    this.#pick(cell);
  }
}
