import { urlOf } from "../address.js";
import { offerCopy, onClick, part } from "../dom.js";
import { downloadButtons } from "../downloads.js";
import { Dialog } from "./dialog.js";

/** @type {(current: () => GameView | undefined) => void} */
export function offerSharing(current) {
  const dialog = new Dialog("share");
  const link = () => current()?.link ?? "";
  const buttons = downloadButtons(["pdf", "png", "svg", "grid"], dialog.lane, (format) => [
    "tilehop-game",
    { ask: "download", link: link(), format, window: null },
  ]);
  part("share-files").append(...buttons);
  part("share-local").hidden = document.documentElement.dataset.engine !== "server";
  offerCopy("share-copy", "share-link");
  for (const id of ["open-share", "win-share"]) {
    onClick(id, () => {
      part("share-link").textContent = urlOf(link());
      dialog.open();
    });
  }
}
