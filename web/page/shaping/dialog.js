// The dialog in which the user makes a shape, by hand or from a picture, to play on or to tour.
//
// Changing the size scales the shape. Scaling the last result each time would lose detail, so the
// dialog keeps the picture or drawing that the shape came from, until the user next paints.

import { Dialog } from "../dialog.js";
import { byId, byIdAs, input, onClick, setEnabled } from "../dom.js";
import { ask } from "../engine/index.js";
import { onFileChosen } from "../files.js";
import { newGame } from "../play/games.js";
import { read, write } from "../storage.js";
import { counted } from "../words.js";
import { Easel } from "./easel.js";
import { longerSideOf, maskOf, outlineOf, scaled } from "./outline.js";
import { tracerOf } from "./tracing.js";

/** The side, in cells, of the blank square that the dialog shows when no shape is stored. */
const BLANK_SIDE = 16;

/** The fewest cells along the longer side with which a newly chosen picture is traced. */
const MIN_TRACED_SIDE = 30;

/**
 * The picture or drawing that a shape came from, as a function that gives its outline with `side`
 * cells along the longer side.
 * @typedef {(side: number, signal: AbortSignal) => Promise<string>} Source
 */

/** The dialog in which the user paints a shape, or traces one from a picture. */
export class ShapingDialog {
  #dialog = new Dialog("shaping");
  #sideField = input("shaping-side");
  #easel = new Easel(byIdAs("easel", HTMLCanvasElement), {
    onStrokeStart: () => this.#beginChange(),
    onStrokeEnd: () => this.#finishChange(),
  });
  /** @type {string[]} The shape's outline before each change, for Undo, with the latest last. */
  #undoStack = [];
  /**
   * What a change of size scales from. If null, that is the shape on show.
   * @type {Source | null}
   */
  #source = null;

  /**
   * @param {object} takers
   * @param {(game: Game) => void} takers.play Takes a new game on the finished shape.
   * @param {(outline: string) => void} takers.build Takes the finished shape, to build a tour of
   *   it.
   */
  constructor({ play, build }) {
    onClick("shape-to-play", () => this.#open());
    onClick("shape-to-build", () => this.#open());
    onFileChosen(input("shaping-file"), (file) => this.openWithPicture(file));
    this.#sideField.addEventListener("change", () => this.#resize());
    onClick("shaping-clear", () => this.#change(this.#outline.replaceAll("#", ".")));
    onClick("shaping-invert", () => this.#invert());
    onClick("shaping-undo", () => this.#undo());
    onClick("shaping-play", () => {
      this.#dialog.runAndClose("Fitting", async (signal) => {
        const view = await ask("shapedGame", { outline: this.#outline }, signal);
        play(newGame(view));
      });
    });
    onClick("shaping-build", () => {
      if (!this.#outline.includes("#")) {
        this.#dialog.complain("This shape has no cells. Paint some, or choose a picture.");
        return;
      }
      this.#dialog.close();
      build(this.#outline);
    });
  }

  /**
   * Opens the dialog, and traces the picture `file` as its shape.
   * @type {(file: File) => void}
   */
  openWithPicture(file) {
    this.#open();
    this.#trace(tracerOf(file), Math.max(this.#sideField.valueAsNumber, MIN_TRACED_SIDE));
  }

  /** @returns {string} The shape on the easel, as lines of `#` and `.`. */
  get #outline() {
    return outlineOf(this.#easel.mask);
  }

  /**
   * Opens the dialog with the shape that is being edited, or else with the one in the browser's
   * storage, or else with a blank one.
   * @returns {void}
   */
  #open() {
    this.#dialog.open();
    if (this.#undoStack.length > 0) this.#show(this.#outline);
    else this.#show(storedOutline() ?? scaled(".", BLANK_SIDE));
  }

  /**
   * Prepares for a change to the shape: stops any tracing, saves the shape for Undo, and forgets
   * the picture or drawing that it was scaled from.
   * @returns {void}
   */
  #beginChange() {
    this.#dialog.abandonWork();
    this.#undoStack.push(this.#outline);
    this.#source = null;
  }

  /**
   * Brings the dialog's fields and buttons up to date with the shape on the easel, and stores the
   * shape for the next visit.
   * @returns {void}
   */
  #finishChange() {
    const { mask } = this.#easel;
    const cells = mask.flat().filter(Boolean).length;
    this.#sideField.value = String(longerSideOf(mask));
    byId("shaping-count").textContent = `${counted(cells, "cell")} on ${mask.length} × ${mask[0].length}`;
    setEnabled("shaping-undo", this.#undoStack.length > 0);
    this.#dialog.complain("");
    write("shape", this.#outline);
  }

  /**
   * Puts the shape `outline` on the easel, without a step for Undo.
   * @type {(outline: string) => void}
   */
  #show(outline) {
    this.#easel.show(maskOf(outline));
    this.#finishChange();
  }

  /**
   * Puts the shape `outline` on the easel, as a change that can be undone.
   * @type {(outline: string) => void}
   */
  #change(outline) {
    this.#beginChange();
    this.#show(outline);
  }

  /**
   * Replaces the shape with that of `source`, at `side` cells along the longer side, and keeps
   * `source` for later changes of size.
   * @type {(source: Source, side: number) => void}
   */
  #trace(source, side) {
    this.#dialog.run("Tracing", async (signal) => {
      const outline = await source(side, signal);
      this.#change(outline);
      this.#source = source;
    });
  }

  /**
   * Scales the shape to the side that the user has typed, if that is valid.
   * @returns {void}
   */
  #resize() {
    const drawn = this.#outline;
    if (!this.#sideField.reportValidity()) return;
    /** @type {Source} */
    const fromDrawing = async (side) => scaled(drawn, side);
    this.#trace(this.#source ?? fromDrawing, this.#sideField.valueAsNumber);
  }

  /** @returns {void} */
  #invert() {
    const inverted = this.#easel.mask.map((row) => row.map((isCell) => !isCell));
    this.#change(outlineOf(inverted));
  }

  /** @returns {void} */
  #undo() {
    this.#source = null;
    const earlier = this.#undoStack.pop();
    this.#show(earlier ?? this.#outline);
  }
}

/**
 * Returns the outline of the shape that was last in the dialog, from the browser's storage, or null
 * if there is none or it is damaged.
 * @returns {string | null}
 */
function storedOutline() {
  const outline = read("shape");
  return outline !== null && /^[#.\n]+$/.test(outline) ? outline : null;
}
