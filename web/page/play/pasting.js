// Boards that are pasted, opened or dropped. Their bytes go to the engine as they are.

import { find, input, onClick, onSubmit, part, select } from "../dom.js";
import { Refusal } from "../engine/errors.js";
import { ask } from "../engine/index.js";
import { Dialog } from "./dialog.js";

const MAX_BYTES = 1 << 20;

/** @type {(blob: Blob) => Promise<string>} */
async function base64(blob) {
  if (blob.size > MAX_BYTES) throw new Refusal("The page reads up to 1 MB. “tilehop verify” takes any size.");
  return btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
}

/** @type {(choose: (view: GameView) => void) => void} */
export function offerPasting(choose) {
  const [dialog, text] = [new Dialog("paste"), find("paste-text", HTMLTextAreaElement)];

  const read = () =>
    dialog.conclude("Reading", async (signal) => {
      // A link from another address, such as someone else's own computer, opens here.
      const link = /^\s*https?:\S*#(v\d\S*)\s*$/.exec(text.value)?.[1];
      // It is tried first, so that a damaged one is refused where it can be mended.
      if (link) return ask("open", { link }, signal).then(() => (location.hash = link));
      const base = select("paste-base").value;
      const pasted = {
        bytes: await base64(input("paste-file").files?.[0] ?? new Blob([text.value])),
        holes: input("paste-holes").value,
        empty: input("paste-empty").value,
        size: input("paste-size").value,
        fromZero: base ? base === "0" : null,
      };
      choose(await ask("read", pasted, signal));
    });

  onClick("open-paste", () => dialog.open());
  onSubmit("paste-form", read);
  text.addEventListener("input", () => (input("paste-file").value = ""));
  input("paste-file").addEventListener("change", () => {
    text.value = "";
    if (input("paste-file").files?.length) read();
  });

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    const isForAField = event.target instanceof Element && event.target.closest("input, textarea");
    if (!data || part("play").hidden || (isForAField && data.files.length === 0)) return;
    event.preventDefault();
    // A spreadsheet puts a picture of its cells beside their text.
    text.value = data.getData("text");
    input("paste-file").value = "";
    if (data.files.length > 0 && (event.type === "drop" || !text.value)) {
      [text.value, input("paste-file").files] = ["", data.files];
    }
    dialog.open();
    read();
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => part("play").hidden || event.preventDefault());
}
