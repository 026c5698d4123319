// The dialog that lists the saved games.

import { Dialog } from "../dialog.js";
import { button, html, input, onClick, part } from "../dom.js";
import { onFile } from "../downloads.js";
import { Refusal } from "../engine/errors.js";
import { counted } from "../words.js";
import { loadBackup, saveBackup } from "./backup.js";
import { catalogue, resume, viewOf } from "./games.js";
import * as store from "./store.js";
import { thumbnail } from "./thumbnail.js";

/** The games that are listed at first, and that each press adds. */
const PAGE = 20;

/**
 * @param {(game: Game) => void} choose
 * @param {() => string | undefined} currentId
 * @returns {void}
 */
export function offerSavedGames(choose, currentId) {
  const dialog = new Dialog("saved");
  let listed = PAGE;

  /** @type {(game: import("./games.js").Listed) => HTMLElement} */
  const row = ({ id, title, filled, total, time, isGuest }) => {
    const when =
      time > 0 && new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const facts = [
      total > 0 && `${filled} of ${total}`,
      when,
      isGuest && "from a link or a paste",
      id === currentId() && "on the board",
    ];
    const words = html("span", {}, title, " ", html("small", {}, facts.filter(Boolean).join(" · ")));
    const open = () => dialog.conclude("Opening", async (signal) => choose(await resume(id, signal)));
    const opener = button({ "data-id": id }, open, words);

    // The row stays, so that the list does not move and the game can be had back.
    /** @type {[string, import("./store.js").About] | null} */
    let deleted = null;
    const toggle = () => {
      const [link, about] = [store.latestLink(id), store.aboutOf(id)];
      if (deleted) store.put(id, ...deleted);
      else store.forget(id);
      deleted = !deleted && link && about ? [link, about] : null;
      deleter.textContent = deleted ? "Keep" : "Delete";
      opener.toggleAttribute("disabled", deleted !== null);
    };
    const deleter = button({ class: "small" }, toggle, "Delete");
    return html("li", {}, opener, deleter);
  };

  /** @type {(signal: AbortSignal) => Promise<void>} */
  const list = async (signal) => {
    const games = await catalogue(signal);
    const rows = games.slice(0, listed).map(row);
    part("saved-games").replaceChildren(...rows);
    part("saved-none").hidden = games.length > 0;
    part("saved-more").hidden = games.length <= listed;
    for (const [index, { id }] of games.slice(0, listed).entries()) {
      try {
        rows[index].firstElementChild?.prepend(
          thumbnail((await viewOf(store.latestLink(id) ?? "", signal)).grid),
        );
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
  };

  for (const id of ["open-saved", "unsaved-open"]) {
    onClick(id, () => {
      listed = PAGE;
      part("saved-games").replaceChildren();
      part("saved-news").textContent = "";
      dialog.open();
      dialog.lane.run("Loading", list);
    });
  }
  onClick("saved-more", () => {
    listed += PAGE;
    dialog.lane.run("Loading", list);
  });
  onClick("backup-save", saveBackup);
  onFile(input("backup-load"), (file) =>
    dialog.lane.run("Loading", async (signal) => {
      const added = await loadBackup(file, signal);
      part("saved-news").textContent = `${counted(added, "game")} added, and the better of each score kept.`;
      await list(signal);
    }),
  );
}
