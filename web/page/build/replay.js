// Shows a tour only up to a step, which a slider or a clock moves. Steps pass 2^53, so they are BigInts.

import { input, onClick, part } from "../dom.js";
import { ask } from "../engine/index.js";
import { grouped } from "../words.js";
import { alarm, coalesced } from "../work.js";

const MAX_NOTCHES = 10_000n;
const TICK_MS = 80;
/** The ticks in which a replay covers as many cells as are in view. */
const TICKS_PER_VIEW = 200;

export class Replay {
  #slider = input("replay");
  #step = 1n;
  #last = 1n;
  #clock = 0;

  /** @param {import("./map.js").TourMap} map */
  constructor(map) {
    this.map = map;
    this.#slider.addEventListener("input", () => {
      this.pause();
      this.#go(1n + ((BigInt(this.#slider.value) - 1n) * (this.#last - 1n)) / (this.#notches - 1n || 1n));
    });
    onClick("replay-play", () => (this.#clock ? this.pause() : this.#play()));
    onClick("replay-back", () => this.#nudge(-1n));
    onClick("replay-on", () => this.#nudge(1n));
  }

  /** @type {(lastStep: string) => void} Shows the whole tour. */
  reset(lastStep) {
    this.pause();
    this.map.until = null;
    this.#last = BigInt(lastStep);
    this.#slider.max = String(this.#notches);
    this.#set(this.#last);
  }

  /** @type {(step: string) => void} Lets a replay go on from a step that was looked up. */
  reach(step) {
    this.pause();
    this.#set(BigInt(step));
    if (this.map.until !== null) this.map.until = step;
  }

  /** @returns {void} */
  pause() {
    clearInterval(this.#clock);
    this.#clock = 0;
    part("replay-play").textContent = "Replay";
    part("spot").ariaLive = "polite";
  }

  /** @returns {bigint} */
  get #notches() {
    return this.#last < MAX_NOTCHES ? this.#last : MAX_NOTCHES;
  }

  /** @returns {void} */
  #play() {
    if (this.#step === this.#last) this.#go(1n);
    part("replay-play").textContent = "Pause";
    part("spot").ariaLive = "off";
    this.#clock = setInterval(() => {
      if (part("build").hidden) return this.pause();
      const { from, to } = this.map.camera.view;
      this.#go(
        this.#step + BigInt(Math.ceil(((to[0] - from[0] + 1) * (to[1] - from[1] + 1)) / TICKS_PER_VIEW)),
      );
      if (this.#step === this.#last) this.pause();
    }, TICK_MS);
  }

  /** @type {(by: bigint) => void} */
  #nudge(by) {
    this.pause();
    this.#go(this.#step + by);
  }

  /** @type {(step: bigint) => void} */
  #set(step) {
    this.#step = step < 1n ? 1n : step > this.#last ? this.#last : step;
    const span = this.#last - 1n || 1n;
    this.#slider.value = String(1n + ((this.#step - 1n) * (this.#notches - 1n) + span / 2n) / span);
    this.#slider.ariaValueText = `step ${grouped(String(this.#step))}`;
  }

  /** @type {(step: bigint) => void} */
  #go(step) {
    this.#set(step);
    this.#follow();
  }

  #follow = coalesced(async () => {
    const { tour } = this.map;
    const place = tour && (await ask("find", { link: tour.link, place: String(this.#step) }));
    if (!place || tour !== this.map.tour) return;
    this.map.until = place.step === tour.lastStep ? null : place.step;
    this.map.mark(place, false);
  }, alarm);
}
