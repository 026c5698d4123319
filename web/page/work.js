// Work in the background: only the latest counts, it can be stopped, and its failures are shown.

import { button, html, onClick, part } from "./dom.js";
import { Refusal, Unreachable } from "./engine/errors.js";

/** Quicker work shows no sign, which would only flicker. */
const BUSY_AFTER_MS = 250;

let isOutage = false;

/** @type {(text: string) => void} */
export function alarm(text) {
  isOutage = false;
  part("alarm-text").textContent = text;
  part("alarm").hidden = !text;
}

onClick("alarm-close", () => alarm(""));

/**
 * Runs `task`, and shows how it failed if it did.
 * @param {() => Promise<unknown>} task
 * @param {(text: string) => void} refused
 * @returns {Promise<void>}
 */
export async function attempt(task, refused) {
  try {
    await task();
    if (isOutage) alarm("");
  } catch (error) {
    if (error instanceof Refusal) {
      if (isOutage) alarm("");
      refused(error.message);
    } else if (!(error instanceof DOMException && error.name === "AbortError")) {
      document.querySelector("dialog[open]")?.closest("dialog")?.close();
      alarm(error instanceof Unreachable ? error.message : `Something went wrong: ${error}`);
      isOutage = error instanceof Unreachable;
    }
  }
}

/** One task at a time. A new one abandons the one before, whose answer is then never used. */
export class Lane {
  #controller = new AbortController();

  /**
   * @param {HTMLElement} sign Shows that work is going on, with a button to stop it.
   * @param {(text: string) => void} refused
   */
  constructor(sign, refused) {
    this.sign = sign;
    this.refused = refused;
  }

  /**
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @returns {Promise<void>}
   */
  async run(doing, task) {
    this.abandon();
    const { signal } = (this.#controller = new AbortController());
    const stop = button({ class: "small" }, () => this.abandon(), "Stop");
    const busy = html("span", { class: "busy" }, `${doing}…`, stop);
    const timer = setTimeout(() => this.sign.append(busy), BUSY_AFTER_MS);
    await attempt(
      () => task(signal),
      (text) => signal.aborted || this.refused(text),
    );
    clearTimeout(timer);
    busy.remove();
  }

  /** @returns {void} */
  abandon() {
    this.#controller.abort();
  }
}

/**
 * Makes a function that runs `task` soon. Calls that come while it runs add up to one more run, so a stream
 * of them, as from dragging, never piles up.
 * @param {() => Promise<unknown>} task
 * @param {(text: string) => void} refused
 * @returns {() => Promise<void>}
 */
export function coalesced(task, refused) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await attempt(task, refused);
    }
    isRunning = false;
  };
}
