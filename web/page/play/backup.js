// All games and scores as one file. docs/page.md gives its format.

import { saveFile } from "../downloads.js";
import { Refusal } from "../engine/errors.js";
import { describeLink } from "./games.js";
import * as scores from "./scores.js";
import * as store from "./store.js";

const [FORMAT, VERSION] = ["tilehop-games", 1];

/** @returns {void} */
export function saveBackup() {
  const games = store.gameIds().map((id) => {
    const { time = -1, isGuest = false } = store.aboutOf(id) ?? {};
    return { link: store.latestLink(id), time, guest: isGuest };
  });
  saveFile(
    FORMAT,
    "json",
    JSON.stringify({ format: FORMAT, version: VERSION, games, best: scores.allBests() }),
  );
}

/**
 * Adds to what is there, and replaces nothing.
 * @type {(file: Blob, signal: AbortSignal) => Promise<number>} Gives the number of games that were new.
 */
export async function loadBackup(file, signal) {
  const backup = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (backup?.format === FORMAT && backup.version > VERSION) {
    throw new Refusal("That file is from a later tilehop. Upgrade to load it.");
  }
  /** @type {{link: string, time: number, guest: boolean}[]} */
  const games = backup?.games;
  if (
    backup?.format !== FORMAT ||
    !Array.isArray(games) ||
    games.some((game) => typeof game?.link !== "string")
  ) {
    throw new Refusal(
      "That is not a file of games from this page, or it is damaged. For one board, use “Paste a board”.",
    );
  }
  const known = new Set(store.gameIds().map(store.latestLink));
  const added = games.filter(({ link }) => !known.has(link));
  for (const { link, time, guest } of added) {
    store.put(store.newId(), link, await describeLink(link, guest === true, Number(time) || -1, signal));
  }
  for (const [boardKey, best] of Object.entries(backup.best ?? {})) {
    scores.record(boardKey, { alone: Number(best?.alone) || 0, helped: Number(best?.helped) || 0 });
  }
  return added.length;
}
