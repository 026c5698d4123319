// Shows the screen that the address, or a link of the page, asks for.

import { hasShown, settle, showing } from "./address.js";
import * as build from "./build/screen.js";
import { Dialog } from "./dialog.js";
import { part } from "./dom.js";
import { Refusal } from "./engine/errors.js";
import { ask } from "./engine/index.js";
import { keepOffline } from "./offline.js";
import { offerPasting } from "./play/pasting.js";
import * as play from "./play/screen.js";
import { offerShaping } from "./shaping/dialog.js";
import { guardAgainstDoubleTaps } from "./taps.js";
import * as tiles from "./tiles/screen.js";
import { alarm, Lane } from "./work.js";

const lane = new Lane(part("loading"), alarm, { turn: showing, failed: cameToNothing });

/** @returns {void} */
function cameToNothing() {
  settle();
  part("retry").hidden = hasShown();
}

/** @type {(link: string, state: EntryState | null, isNew: boolean) => Promise<void>} */
function go(link, state, isNew) {
  alarm("");
  Dialog.closeAll();
  part("retry").hidden = true;
  return lane.run("Opening", async (signal) => {
    if (link.startsWith("tiles")) return tiles.enter(link, isNew);
    if (link === "build") return build.enter(state?.form, isNew, signal);
    if (link === "" || link === "play" || state?.game) return play.enter(state?.game, isNew, signal);
    const typed = build.typed();
    try {
      const opened = await ask("open", { link }, signal);
      if ("tour" in opened) return build.show(opened.tour, isNew, typed);
      return await play.enterWith(opened.game, isNew, signal);
    } catch (error) {
      if (!(error instanceof Refusal) || signal.aborted) throw error;
      await play.enter(undefined, isNew, signal);
      alarm(`This link cannot be opened. ${error.message} Your own game is as you left it.`);
    }
  });
}

const followAddress = () => go(location.hash.slice(1), history.state, false);

// The browser would add an entry before there is anything to show, and scroll to the screen's heading.
addEventListener("click", (event) => {
  const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!(anchor instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!anchor.ariaCurrent) return void go(anchor.hash.slice(1), null, true);
  showing.abandon();
  build.restoreForm();
  settle();
});
addEventListener("popstate", followAddress);
part("retry").addEventListener("click", followAddress);
part("not-started").remove();

guardAgainstDoubleTaps();
const shapeFrom = offerShaping(play.choose, build.buildShape);
offerPasting(play.choosePasted, (tour) => build.show(tour, true), shapeFrom);
followAddress().then(keepOffline);
