import { urlOf } from "../address.js";
import { Dialog } from "../dialog.js";
import { offerCopy, onClick, part } from "../dom.js";
import { downloadButtons } from "../downloads.js";

const PICTURES = ["pdf", "png", "svg"];

/** @type {(current: () => GameView | undefined) => void} */
export function offerSharing(current) {
  const dialog = new Dialog("share");

  /** @type {(id: string, link: string, formats: string[], of: string) => void} */
  const offer = (id, link, formats, of) => {
    const place = { sign: part("share-work"), complain: dialog.complain.bind(dialog), of };
    const name = of ? "tilehop-puzzle" : "tilehop-game";
    part(`${id}-link`).textContent = urlOf(link);
    part(`${id}-files`).replaceChildren(
      ...downloadButtons(formats, place, (format) => [name, { ask: "download", link, format, window: null }]),
    );
  };
  for (const id of ["share", "bare"]) offerCopy(`${id}-copy`, `${id}-link`);
  for (const id of ["open-share", "win-share"]) {
    onClick(id, () => {
      const { shared = "", puzzle = null, untouched = false, status = "" } = current() ?? {};
      part("share-bare").hidden = !puzzle;
      part("share-position").hidden = Boolean(puzzle) && untouched;
      part("share-what").textContent = !puzzle
        ? "The board as it stands"
        : status === "won"
          ? "With the answer"
          : "With your numbers";
      if (puzzle) offer("bare", puzzle, [...PICTURES, "grid"], "the puzzle ");
      // Text cannot tell a clue from an entry.
      offer("share", shared, puzzle ? PICTURES : [...PICTURES, "grid"], "");
      dialog.open();
    });
  }
}
