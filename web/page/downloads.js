import { button, html } from "./dom.js";
import { askForFile } from "./engine/index.js";

/** @type {Record<string, [label: string, ending: string]>} */
const FORMATS = {
  grid: ["Text", ".txt"],
  csv: ["CSV", ".csv"],
  table: ["Table", "-table.csv"],
  json: ["JSON", ".json"],
  path: ["Path", "-path.txt"],
  blocks: ["Blocks", "-blocks.txt"],
  plan: ["Plan", "-plan.json"],
  npy: ["NumPy", ".npy"],
  svg: ["SVG", ".svg"],
  png: ["PNG", ".png"],
  pdf: ["PDF", ".pdf"],
};

/**
 * A button for each format, which saves the answer to a message as a file.
 * @param {string[]} formats
 * @param {import("./work.js").Lane} lane
 * @param {(format: string) => [name: string, message: FileMessage]} request
 * @returns {HTMLElement[]}
 */
export function downloadButtons(formats, lane, request) {
  return formats.map((format) => {
    const [label, ending] = FORMATS[format] ?? [format, `.${format}`];
    /** @type {(signal: AbortSignal) => Promise<void>} */
    const save = async (signal) => {
      const [name, message] = request(format);
      const url = URL.createObjectURL(await askForFile(message, signal));
      html("a", { href: url, download: name + ending }).click();
      setTimeout(() => URL.revokeObjectURL(url), 60_000);
    };
    return button(
      { class: "small", "aria-label": `Download as ${label}` },
      () => lane.run("Writing", save),
      label,
    );
  });
}
