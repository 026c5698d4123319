// The dialog that makes a shape, from a picture or by hand, to play on or to tour.

import { Dialog } from "../dialog.js";
import { enable, find, input, onClick, part } from "../dom.js";
import { base64, MAX_SENT_BYTES, onFile } from "../downloads.js";
import { Refusal } from "../engine/errors.js";
import { ask, askForFile } from "../engine/index.js";
import { fresh } from "../play/games.js";
import { read, write } from "../storage.js";
import { counted } from "../words.js";
import { Easel } from "./easel.js";

const FIRST_SIDE = 16;
/** A picture is first traced at least this finely, and the browser draws it no larger than this. */
const TRACED_SIDE = 30;
const REDRAWN_PX = 480;

/** @type {(outline: string) => import("./easel.js").Mask} */
const maskOf = (outline) => outline.split("\n").map((row) => [...row].map((mark) => mark === "#"));

/** @type {(mask: import("./easel.js").Mask) => string} */
const outlineOf = (mask) => mask.map((row) => row.map((isCell) => (isCell ? "#" : ".")).join("")).join("\n");

/** @type {(outline: string, side: number) => string} */
function scaled(outline, side) {
  const mask = maskOf(outline);
  /** @type {(length: number) => number[]} */
  const samples = (length) => {
    const count = Math.max(Math.round((length * side) / Math.max(mask.length, mask[0].length)), 1);
    return Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * length) / count));
  };
  return outlineOf(samples(mask.length).map((y) => samples(mask[0].length).map((x) => mask[y][x])));
}

/** @type {(file: File) => Promise<Blob>} The browser redraws a picture that is too large, or of a kind that only it reads. */
async function readable(file) {
  if (file.size <= MAX_SENT_BYTES && !/^image\/(?!png|jpeg|x-portable)/.test(file.type)) return file;
  const picture = await createImageBitmap(file).catch(() => {
    throw new Refusal("This picture cannot be read here. Save it as a PNG or a JPEG.");
  });
  const scale = Math.min(REDRAWN_PX / Math.max(picture.width, picture.height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(scale * picture.width), Math.ceil(scale * picture.height));
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {(game: Game) => void} play
 * @param {(outline: string) => void} build
 * @returns {(picture: File) => void} Opens the dialog with a picture.
 */
export function offerShaping(play, build) {
  const [dialog, side] = [new Dialog("shaping"), input("shaping-side")];
  /** @type {string[]} */
  const earlier = [];
  /** @type {((side: number, signal: AbortSignal) => Promise<string>) | null} Scaling starts afresh from here each time. */
  let source = null;

  const outline = () => outlineOf(easel.mask);
  const describe = () => {
    const { mask } = easel;
    side.value = String(Math.max(mask.length, mask[0].length));
    part("shaping-count").textContent =
      `${counted(mask.flat().filter(Boolean).length, "cell")} on ${mask.length} × ${mask[0].length}`;
    enable("shaping-undo", earlier.length > 0);
    dialog.complain("");
    write("shape", outline());
  };
  const beginChange = () => {
    dialog.lane.abandon();
    earlier.push(outline());
    source = null;
  };
  /** @type {(next: string) => void} */
  const show = (next) => {
    easel.show(maskOf(next));
    describe();
  };
  /** @type {(next: string) => void} */
  const change = (next) => {
    beginChange();
    show(next);
  };
  const easel = new Easel(find("easel", HTMLCanvasElement), { begun: beginChange, ended: describe });

  /** @type {(from: NonNullable<typeof source>, longer: number) => void} */
  const trace = (from, longer) =>
    void dialog.lane.run("Tracing", async (signal) => {
      change(await from(longer, signal));
      source = from;
    });
  const open = () => {
    dialog.open();
    const blank = scaled(".", FIRST_SIDE);
    show(earlier.length > 0 ? outline() : (read("shape")?.match(/^[#.\n]+$/)?.[0] ?? blank));
  };
  /** @type {(file: File) => void} */
  const takePicture = (file) => {
    open();
    const bytes = readable(file).then(base64);
    /** @type {NonNullable<typeof source>} */
    const from = async (side, signal) =>
      (await askForFile({ ask: "trace", bytes: await bytes, side }, signal)).text();
    trace(from, Math.max(side.valueAsNumber, TRACED_SIDE));
  };

  for (const id of ["shape-to-play", "shape-to-build"]) onClick(id, open);
  onFile(input("shaping-file"), takePicture);
  side.addEventListener("change", () => {
    const drawn = outline();
    if (side.reportValidity()) trace(source ?? (async (side) => scaled(drawn, side)), side.valueAsNumber);
  });
  onClick("shaping-clear", () => change(outline().replaceAll("#", ".")));
  onClick("shaping-invert", () => change(outlineOf(easel.mask.map((row) => row.map((isCell) => !isCell)))));
  onClick("shaping-undo", () => {
    source = null;
    show(earlier.pop() ?? outline());
  });
  onClick("shaping-play", () =>
    dialog.conclude("Fitting", async (signal) =>
      play(fresh(await ask("shapedGame", { outline: outline() }, signal))),
    ),
  );
  onClick("shaping-build", () => {
    if (!outline().includes("#"))
      return dialog.complain("This shape has no cells. Paint some, or choose a picture.");
    dialog.close();
    build(outline());
  });
  return takePicture;
}
