// Boards and links that are pasted, opened or dropped. Their bytes go to the engine as they are.

import { Dialog } from "../dialog.js";
import { find, input, onClick, onSubmit, part, select } from "../dom.js";
import { base64, onFile } from "../downloads.js";
import { ask } from "../engine/index.js";

/**
 * @param {(view: GameView, signal: AbortSignal) => Promise<void>} takeGame
 * @param {(tour: TourSummary) => void} takeTour
 * @param {(file: File) => void} takePicture
 * @returns {void}
 */
export function offerPasting(takeGame, takeTour, takePicture) {
  const [dialog, text] = [new Dialog("paste"), find("paste-text", HTMLTextAreaElement)];
  const form = find("paste-form", HTMLFormElement);
  /** @type {File | null} */
  let file = null;

  const read = () =>
    dialog.conclude("Reading", async (signal) => {
      const base = select("paste-base").value;
      const pasted = {
        bytes: await base64(file ?? new Blob([text.value])),
        holes: input("paste-holes").value,
        empty: input("paste-empty").value,
        size: input("paste-size").value,
        fromZero: base ? base === "0" : null,
      };
      const opened = await ask("read", pasted, signal);
      if ("game" in opened) await takeGame(opened.game, signal);
      else takeTour(opened.tour);
      clear();
    });
  // The settings are for one board, and would silently misread the next.
  const clear = () => {
    form.reset();
    file = null;
  };
  /** @type {(chosen: File) => void} */
  const readFile = (chosen) => {
    if (chosen.type.startsWith("image/")) return takePicture(chosen);
    [file, text.value] = [chosen, ""];
    dialog.open();
    read();
  };

  onClick("open-paste", () => dialog.open());
  onSubmit("paste-form", read);
  onFile(input("paste-file"), readFile);
  text.addEventListener("input", () => ([file, input("paste-file").value] = [null, ""]));

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    const isForAField = event.target instanceof Element && event.target.closest("input, textarea");
    if (!data || (isForAField && data.files.length === 0)) return;
    // A spreadsheet puts a picture of its cells beside their text.
    const [pasted, given] = [data.getData("text"), data.files.item(0)];
    const isFile = given && (event.type === "drop" || !pasted);
    if (!isFile && (part("play").hidden || !pasted)) return;
    event.preventDefault();
    clear();
    if (isFile) return readFile(given);
    text.value = pasted;
    dialog.open();
    read();
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
