// Shows the screen that the address asks for.

import * as build from "./build/screen.js";
import { part } from "./dom.js";
import { Refusal } from "./engine/errors.js";
import { ask } from "./engine/index.js";
import * as play from "./play/screen.js";
import * as tiles from "./tiles/screen.js";
import { alarm, Lane } from "./work.js";

const SCREENS = { play: "Play", build: "Build", tiles: "Tiles" };

const lane = new Lane(part("loading"), alarm);

/** @type {(name: keyof SCREENS) => void} */
function reveal(name) {
  for (const other of Object.keys(SCREENS)) {
    part(other).hidden = other !== name;
    part(`to-${other}`).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${SCREENS[name]} · tilehop`;
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function follow(signal) {
  const link = location.hash.slice(1);
  play.leave();
  build.leave();
  if (link === "build") {
    reveal("build");
    return build.enter();
  }
  if (link.startsWith("tiles")) {
    reveal("tiles");
    return tiles.enter(link);
  }
  // An earlier entry of a game that has gone on since must not take it back.
  const gameId = history.state?.gameId;
  if (link !== "" && link !== "play" && !play.isSaved(gameId)) {
    try {
      const opened = await ask("open", { link }, signal);
      reveal("game" in opened ? "play" : "build");
      return "game" in opened ? play.enterWith(opened.game) : build.enterWith(opened.tour);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      alarm(`This link cannot be opened. ${error.message} Your own game is as you left it.`);
    }
  }
  await play.enter(gameId, signal);
  reveal("play");
}

addEventListener("popstate", () => {
  alarm("");
  lane.run("Opening", follow);
});
lane.run("Loading", follow);
