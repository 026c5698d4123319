// Files that go to the user, and come from them.

import { button, html } from "./dom.js";
import { Refusal } from "./engine/errors.js";
import { askForFile } from "./engine/index.js";
import { Lane } from "./work.js";

/** @type {Record<string, [label: string, ending: string, mediaType: string]>} */
const FORMATS = {
  grid: ["Text", ".txt", "text/plain"],
  csv: ["CSV", ".csv", "text/csv"],
  json: ["JSON", ".json", "application/json"],
  path: ["Path", "-path.txt", "text/plain"],
  blocks: ["Blocks", "-blocks.txt", "text/plain"],
  plan: ["Plan", "-plan.json", "application/json"],
  npy: ["NumPy", ".npy", "application/octet-stream"],
  svg: ["SVG", ".svg", "image/svg+xml"],
  png: ["PNG", ".png", "image/png"],
  pdf: ["PDF", ".pdf", "application/pdf"],
};

export const MAX_SENT_BYTES = 1 << 20;

/** @type {(name: string, format: string, content: BlobPart) => void} */
export function saveFile(name, format, content) {
  const [, ending, type] = FORMATS[format];
  const url = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href: url, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * A button for each format, which saves the answer to a message as a file. One download never cancels another.
 * @param {string[]} formats
 * @param {{sign: HTMLElement, complain: (text: string) => void, of?: string}} place `of` tells one set from another.
 * @param {(format: string) => [name: string, message: FileMessage]} request
 * @returns {HTMLElement[]}
 */
export function downloadButtons(formats, { sign, complain, of = "" }, request) {
  return formats.map((format) => {
    /** @type {(signal: AbortSignal) => Promise<void>} */
    const save = async (signal) => {
      const [name, message] = request(format);
      complain("");
      saveFile(name, format, await askForFile(message, signal));
    };
    const [label] = FORMATS[format];
    const attributes = { class: "small", "aria-label": `Download ${of}as ${label}` };
    return button(attributes, () => new Lane(sign, complain).run("Writing", save), label);
  });
}

/** @type {(file: Blob) => Promise<string>} */
export async function base64(file) {
  if (file.size > MAX_SENT_BYTES)
    throw new Refusal("The page reads up to 1 MB. The command line takes any size.");
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal("That file has changed since it was chosen. Choose it again.");
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** @type {(picker: HTMLInputElement, take: (file: File) => void) => void} The same file can be chosen twice. */
export function onFile(picker, take) {
  picker.addEventListener("click", () => (picker.value = ""));
  picker.addEventListener("change", () => picker.files?.[0] && take(picker.files[0]));
}
