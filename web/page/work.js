// Work in the background: only the latest counts, it can be stopped, and its failures are shown.

import { button, html, onClick, part } from "./dom.js";
import { Refusal, Unreachable } from "./engine/errors.js";
import { ask, isServed } from "./engine/index.js";

/** Quicker work shows no sign, which would only flicker. */
const BUSY_AFTER_MS = 250;

/** How often a server that has gone is looked for. */
const RETRY_MS = 1500;

let isOutage = false;
let retry = 0;

/** @type {(text: string, isOfOutage?: boolean) => void} */
export function alarm(text, isOfOutage = false) {
  isOutage = isOfOutage;
  part("alarm-text").textContent = text;
  part("alarm").hidden = !text;
  document.body.classList.toggle("unreachable", isOutage && isServed);
  clearTimeout(retry);
  if (isOutage && isServed) retry = setTimeout(() => attempt(() => ask("shapes", {}), alarm), RETRY_MS);
}

onClick("alarm-close", () => alarm(""));

/**
 * Runs `task`, and shows how it failed if it did.
 * @param {() => Promise<unknown>} task
 * @param {(text: string) => void} refused
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(task, refused) {
  try {
    await task();
    if (isOutage && isServed) alarm("");
    return true;
  } catch (error) {
    if (error instanceof Refusal) {
      if (isOutage && isServed) alarm("");
      refused(error.message);
    } else if (!(error instanceof DOMException && error.name === "AbortError")) {
      document.querySelector("dialog[open]")?.closest("dialog")?.close();
      const isUnreachable = error instanceof Unreachable;
      alarm(isUnreachable ? error.message : `Something went wrong: ${error}`, isUnreachable);
    }
    return false;
  }
}

/**
 * Shows in `sign` that work is going on, if it lasts, with a button to `stop` it.
 * @template T
 * @param {HTMLElement} sign
 * @param {string} doing
 * @param {(() => void) | null} stop
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export async function whileBusy(sign, doing, stop, work) {
  const busy = html(
    "span",
    { class: "busy" },
    `${doing}…`,
    stop ? button({ class: "small" }, stop, "Stop") : "",
  );
  const timer = setTimeout(() => sign.append(busy), BUSY_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    busy.remove();
  }
}

/** The right to use an answer. Whoever takes it next abandons the one before. */
export class Turn {
  #controller = new AbortController();

  /** @returns {AbortSignal} */
  take() {
    this.abandon();
    return (this.#controller = new AbortController()).signal;
  }

  /** @returns {void} */
  abandon() {
    this.#controller.abort();
  }
}

/** One task at a time. A new one abandons the one before, whose answer is then never used. */
export class Lane {
  /**
   * @param {HTMLElement} sign Shows that work is going on, with a button to stop it.
   * @param {(text: string) => void} refused
   * @param {{turn?: Turn, failed?: () => void}} [options] `failed` is told if the latest task is stopped, or fails.
   */
  constructor(sign, refused, { turn = new Turn(), failed = () => {} } = {}) {
    this.sign = sign;
    this.refused = refused;
    this.turn = turn;
    this.failed = failed;
  }

  /**
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @returns {Promise<void>}
   */
  async run(doing, task) {
    const signal = this.turn.take();
    const stop = () => {
      if (signal.aborted) return;
      this.abandon();
      this.failed();
    };
    const work = attempt(
      () => task(signal),
      (text) => signal.aborted || this.refused(text),
    );
    if (!(await whileBusy(this.sign, doing, stop, work)) && !signal.aborted) this.failed();
  }

  /** @returns {void} */
  abandon() {
    this.turn.abandon();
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
