import { find, part } from "../dom.js";
import { Lane } from "../work.js";

/** A dialog whose work ends when it closes, and whose refusals show inside it. */
export class Dialog {
  /** @param {string} id Its parts are `ID-work` and `ID-problem`. */
  constructor(id) {
    this.element = find(id, HTMLDialogElement);
    this.problem = part(`${id}-problem`);
    this.lane = new Lane(part(`${id}-work`), (text) => (this.problem.textContent = text));
    this.element.addEventListener("close", () => this.lane.abandon());
    this.element.addEventListener(
      "pointerdown",
      ({ target }) => target === this.element && this.element.close(),
    );
  }

  /** @returns {void} */
  open() {
    this.problem.textContent = "";
    this.element.showModal();
  }

  /**
   * Closes once `task` has succeeded.
   * @type {(doing: string, task: (signal: AbortSignal) => Promise<unknown>) => Promise<void>}
   */
  conclude(doing, task) {
    this.problem.textContent = "";
    return this.lane.run(doing, async (signal) => {
      await task(signal);
      this.element.close();
    });
  }
}
