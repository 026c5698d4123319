import { find, part } from "./dom.js";
import { Lane } from "./work.js";

/** A dialog whose work ends when it closes, and whose refusals show inside it. */
export class Dialog {
  /** @type {Dialog[]} */
  static #all = [];

  /** @returns {void} */
  static closeAll() {
    Dialog.#all.forEach((dialog) => dialog.close());
  }

  /** @param {string} id Its parts are `ID-work` and `ID-problem`. */
  constructor(id) {
    Dialog.#all.push(this);
    this.element = find(id, HTMLDialogElement);
    this.problem = part(`${id}-problem`);
    this.lane = new Lane(part(`${id}-work`), (text) => this.complain(text));
    this.element.addEventListener("close", () => this.element.open || this.lane.abandon());
    this.element.addEventListener("input", () => this.complain(""));

    // It closes on the click, and not sooner, or that would go to whatever lies beneath.
    let isPressedOutside = false;
    this.element.addEventListener("pointerdown", (event) => (isPressedOutside = this.#isOutside(event)));
    this.element.addEventListener(
      "click",
      (event) => isPressedOutside && this.#isOutside(event) && this.close(),
    );
  }

  /** @returns {void} */
  open() {
    Dialog.#all.forEach((other) => other === this || other.close());
    this.complain("");
    if (!this.element.open) this.element.showModal();
  }

  /** @returns {void} */
  close() {
    this.lane.abandon();
    this.element.close();
  }

  /** @type {(text: string) => void} */
  complain(text) {
    this.problem.textContent = text;
    if (text) this.problem.scrollIntoView({ block: "nearest" });
  }

  /**
   * Closes once `task` has succeeded.
   * @type {(doing: string, task: (signal: AbortSignal) => Promise<unknown>) => Promise<void>}
   */
  conclude(doing, task) {
    this.complain("");
    return this.lane.run(doing, async (signal) => {
      await task(signal);
      this.close();
    });
  }

  /** @type {(event: MouseEvent) => boolean} */
  #isOutside({ target, clientX, clientY }) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return (
      target === this.element && (clientX < left || clientX > right || clientY < top || clientY > bottom)
    );
  }
}
