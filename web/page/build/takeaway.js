// The ways to take a tour away: a link, files, and the commands that write the same files.

import { urlOf } from "../address.js";
import { input, offerCopy, onClick, part, select } from "../dom.js";
import { downloadButtons, saveFile } from "../downloads.js";
import { grouped } from "../words.js";

const OF_ANY_PART = ["grid", "csv", "npy"];
const OF_THE_WHOLE = ["json", "path", "blocks", "plan"];
const PICTURES = ["svg", "png", "pdf"];

/** Up to this side, a picture has room for an ordering. */
const MAX_ORDERING_SIDE = 1000;

/** @type {(map: import("./map.js").TourMap) => () => void} Gives the function that shows what is on offer now. */
export function offerTakeaway(map) {
  /** @type {(text: string) => void} */
  const complain = (text) => void (part("save-problem").textContent = text);

  /** @type {(tour: TourSummary) => {window: string | null, cells: number, layers: Layers, advice: string}} */
  const offer = (tour) => {
    const isPart = select("save-scope").value === "part";
    const { from, to } = isPart ? map.camera.inSight : { from: [1, 1], to: [tour.rows, tour.cols] };
    const [rows, cols] = [0, 1].map((axis) => to[axis] - from[axis] + 1);
    const [side, cells] = [Math.max(rows, cols), rows * cols];
    const [ordering, doors, hops, line] = ["ordering", "doors", "hops", "line"].map(
      (name) => input(`show-${name}`).checked,
    );
    const hasNumbers = side <= tour.maxNumberedSide;
    const wanted = { blocks: ordering && tour.isComposed, doors: doors && tour.isComposed && !hops, hops };
    const hasLine = line && !isPart && cells <= tour.maxLineCells;
    const layers = hasLine
      ? { line }
      : {
          blocks: wanted.blocks && side <= MAX_ORDERING_SIDE,
          doors: wanted.doors && hasNumbers,
          hops: hops && hasNumbers,
        };
    let advice = "";
    if (line && !hasLine)
      advice = `One line is drawn of a whole tour, of up to ${grouped(tour.maxLineCells)} cells. These show the cells.`;
    else if (!line && ((!hasNumbers && (wanted.doors || hops)) || wanted.blocks !== layers.blocks)) {
      advice = "A picture this large leaves out what it has no room for. Zoom in, and take the part in view.";
    }
    return { window: isPart ? `${from}..${to}` : null, cells, layers, advice };
  };

  /** @type {(id: string, formats: string[]) => void} */
  const showButtons = (id, formats) => {
    if (part(id).dataset.formats === formats.join()) return;
    part(id).dataset.formats = formats.join();
    const buttons = downloadButtons(formats, { sign: part("save-work"), complain }, (format) => {
      const tour = /** @type {TourSummary} */ (map.tour);
      const { window, layers } = offer(tour);
      const message = { link: tour.link, format, window, layers: PICTURES.includes(format) ? layers : {} };
      return [`tour-${tour.rows}x${tour.cols}${window ? "-part" : ""}`, { ask: "download", ...message }];
    });
    part(id).replaceChildren(...buttons);
  };
  /** @type {(id: string, text: string) => void} Text that is set again would lose its selection. */
  const showText = (id, text) => void (part(id).textContent === text || (part(id).textContent = text));

  let board = "";
  const show = () => {
    const { tour } = map;
    if (!tour) return;
    if (board !== (board = `${tour.rows}x${tour.cols}`)) {
      select("save-scope").value = tour.rows * tour.cols <= tour.maxDataCells ? "whole" : "part";
    }
    const { window, cells, layers, advice } = offer(tour);
    const isSmall = cells <= tour.maxDataCells;
    showButtons("tour-files", isSmall ? [...OF_ANY_PART, ...(window ? [] : OF_THE_WHOLE)] : []);
    showButtons("picture-files", PICTURES);
    const tooLarge = `That is too many numbers for a browser. ${window ? "Zoom in" : "Take the part in view"}, or use the command.`;
    showText("files-advice", isSmall ? "" : tooLarge);
    showText("picture-advice", advice);

    const flags = Object.entries(layers).flatMap(([name, isOn]) =>
      isOn ? [name === "line" ? " --style line" : ` --${name}`] : [],
    );
    const command = `${tour.command}${window ? ` --window ${window}` : ""}`;
    showText("tour-command", command);
    showText("picture-command", `${command}${flags.join("")} -o tour.svg`);
    part("takeaway").classList.toggle("no-command", tour.command === null);
    part("save-shape").hidden = !tour.form.shape || tour.command === null;
    part("tour-share").hidden = !tour.shared;
    part("tour-unshared").hidden = Boolean(tour.shared);
    showText("tour-link", urlOf(tour.shared ?? ""));
  };

  select("save-scope").addEventListener("change", show);
  onClick("save-shape", () => {
    const rows = map.tour?.form.shape
      .split("\n")
      .map((row) => [...row].map((mark) => (mark === "#" ? "." : "x")).join(" "));
    saveFile("shape", "grid", `${rows?.join("\n")}\n`);
  });
  for (const name of ["tour-command", "picture-command", "tour-link"]) offerCopy(`${name}-copy`, name);
  return show;
}
