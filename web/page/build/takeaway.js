// The panel of ways to take a tour away from the Build screen: its link, files, and the commands
// that write the same files.
//
// A file holds either the whole tour or the part in view, and a picture has the layers that are
// ticked for the map. So the panel is updated whenever the map moves.

import { urlOf } from "../address.js";
import { sizeBetween } from "../cells.js";
import { byId, onClick, select, setUpCopyButton } from "../dom.js";
import { downloadButtons, saveFile } from "../files.js";
import { grouped } from "../words.js";
import { tickedLayers } from "./layers.js";

/** The formats, other than pictures, that can hold either a part of a tour or all of it. */
const WINDOW_FORMATS = ["grid", "csv", "npy"];

/** The formats that can only hold a whole tour. */
const WHOLE_TOUR_FORMATS = ["json", "path", "blocks", "plan"];

const PICTURE_FORMATS = ["svg", "png", "pdf"];

/** The longest side, in cells, at which a downloaded picture has room for the ordering. */
const MAX_ORDERING_SIDE = 1000;

/**
 * The cells of a tour that a download would hold.
 * @typedef {object} Extent
 * @property {string | null} window The part in view, such as `1,1..20,30`. Null is the whole tour.
 * @property {number} cells The number of cells.
 * @property {number} side The number of cells along the longer side.
 */

/** The panel that offers the tour on the map as a link, as files and as commands. */
export class Takeaway {
  #map;
  /** The size of the board when the panel was last updated, such as `15x15`. */
  #boardSize = "";

  /** @param {import("./map.js").TourMap} map */
  constructor(map) {
    this.#map = map;
    select("save-scope").addEventListener("change", () => this.update());
    onClick("save-shape", () => this.#saveShape());
    for (const id of ["tour-command", "picture-command", "tour-link"]) setUpCopyButton(`${id}-copy`, id);
  }

  /**
   * Shows the files, the commands and the link that are on offer for the map as it is now.
   * @returns {void}
   */
  update() {
    const { tour } = this.#map;
    if (!tour) return;
    // The user's choice of the whole or the part lasts until the board's size changes.
    const boardSize = `${tour.rows}x${tour.cols}`;
    if (boardSize !== this.#boardSize) {
      this.#boardSize = boardSize;
      select("save-scope").value = tour.rows * tour.cols <= tour.maxDataCells ? "whole" : "part";
    }

    const extent = this.#extent(tour);
    const { layers, advice } = planPicture(tour, extent);
    this.#showDataFormats(tour, extent);
    this.#showButtons("picture-files", PICTURE_FORMATS);
    setText("picture-advice", advice);
    showCommands(tour, extent, layers);
    byId("tour-share").hidden = !tour.shared;
    byId("tour-unshared").hidden = Boolean(tour.shared);
    setText("tour-link", urlOf(tour.shared ?? ""));
  }

  /**
   * Returns the cells of `tour` that the user has chosen to download: all, or the part in view.
   * @type {(tour: TourSummary) => Extent}
   */
  #extent(tour) {
    let size = { rows: tour.rows, cols: tour.cols };
    let window = null;
    if (select("save-scope").value === "part") {
      const { from, to } = this.#map.camera.visibleCells;
      size = sizeBetween({ from, to });
      window = `${from}..${to}`;
    }
    return { window, cells: size.rows * size.cols, side: Math.max(size.rows, size.cols) };
  }

  /**
   * Shows a download button for each format of text or numbers that can hold `extent` of `tour`. If
   * there are too many cells for any, it says what to do instead.
   * @type {(tour: TourSummary, extent: Extent) => void}
   */
  #showDataFormats(tour, { window, cells }) {
    if (cells <= tour.maxDataCells) {
      this.#showButtons("tour-files", window ? WINDOW_FORMATS : [...WINDOW_FORMATS, ...WHOLE_TOUR_FORMATS]);
      setText("files-advice", "");
    } else {
      const remedy = window ? "Zoom in" : "Take the part in view";
      this.#showButtons("tour-files", []);
      setText("files-advice", `That is too many numbers for a browser. ${remedy}, or use the command.`);
    }
  }

  /**
   * Fills the element `id` with a download button for each of `formats`, unless it has them
   * already.
   * @type {(id: string, formats: string[]) => void}
   */
  #showButtons(id, formats) {
    const holder = byId(id);
    if (holder.dataset.formats === formats.join()) return;
    holder.dataset.formats = formats.join();
    const options = { busySign: byId("save-work"), complain: showSaveProblem };
    holder.replaceChildren(...downloadButtons(formats, options, (format) => this.#download(format)));
  }

  /**
   * Returns the name and the request for a file in `format` of the tour, as the map and the panel
   * stand now.
   * @type {(format: string) => import("../files.js").Download}
   */
  #download(format) {
    // The buttons are shown only while there is a tour.
    const tour = /** @type {TourSummary} */ (this.#map.tour);
    const extent = this.#extent(tour);
    const { window } = extent;
    const layers = PICTURE_FORMATS.includes(format) ? planPicture(tour, extent).layers : {};
    return {
      name: `tour-${tour.rows}x${tour.cols}${window ? "-part" : ""}`,
      message: { ask: "download", link: tour.link, format, window, layers },
    };
  }

  /**
   * Saves the tour's shape as shape.txt, which is the file that the command on show reads. It is an
   * empty board, with `.` for a cell and `x` for a hole.
   * @returns {void}
   */
  #saveShape() {
    const rows = this.#map.tour?.form.shape.split("\n") ?? [];
    const lines = rows.map((row) => [...row].map((mark) => (mark === "#" ? "." : "x")).join(" "));
    saveFile("shape", "grid", `${lines.join("\n")}\n`);
  }
}

/**
 * Returns the layers that a downloaded picture of `extent` of `tour` will have: those that are
 * ticked, and that it has room for. `advice` is a sentence on any that are left out, or is empty.
 * @type {(tour: TourSummary, extent: Extent) => {layers: Partial<Layers>, advice: string}}
 */
function planPicture(tour, { window, cells, side }) {
  const ticked = tickedLayers();
  if (ticked.line && window === null && cells <= tour.maxLineCells) {
    return { layers: { line: true, rounded: tour.isPhotograph }, advice: "" };
  }

  const wantsBlocks = ticked.ordering && tour.isComposed;
  // The hops include the doors.
  const wantsDoors = ticked.doors && tour.isComposed && !ticked.hops;
  const hasNumbers = side <= tour.maxNumberedSide;
  const layers = {
    blocks: wantsBlocks && side <= MAX_ORDERING_SIDE,
    doors: wantsDoors && hasNumbers,
    hops: ticked.hops && hasNumbers,
  };
  const isAnyLeftOut =
    layers.blocks !== wantsBlocks || layers.doors !== wantsDoors || layers.hops !== ticked.hops;

  let advice = "";
  if (ticked.line) {
    advice = `One line is drawn of a whole tour, of up to ${grouped(tour.maxLineCells)} cells. These show the cells.`;
  } else if (isAnyLeftOut) {
    advice = "A picture this large leaves out what it has no room for. Zoom in, and take the part in view.";
  }
  return { layers, advice };
}

/**
 * Shows the two shell commands that write `extent` of `tour`: as text, and as a picture with
 * `layers`. They are hidden if no command builds the tour.
 * @type {(tour: TourSummary, extent: Extent, layers: Partial<Layers>) => void}
 */
function showCommands(tour, { window }, layers) {
  const windowOption = window ? ` --window ${window}` : "";
  const command = `${tour.command}${windowOption}`;
  let layerOptions = "";
  if (layers.line) layerOptions += layers.rounded ? " --style curve" : " --style line";
  if (layers.blocks) layerOptions += " --blocks";
  if (layers.doors) layerOptions += " --doors";
  if (layers.hops) layerOptions += " --hops";
  setText("tour-command", command);
  setText("picture-command", `${command}${layerOptions} -o tour.svg`);
  byId("takeaway").classList.toggle("no-command", tour.command === null);
  byId("save-shape").hidden = !tour.form.shape || tour.command === null;
}

/**
 * Sets the text of the element `id`, unless it already has that `text`. Setting it again would lose
 * the user's selection in it.
 * @type {(id: string, text: string) => void}
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {(text: string) => void} */
function showSaveProblem(text) {
  byId("save-problem").textContent = text;
}
