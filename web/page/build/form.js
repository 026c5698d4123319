// The fields of the Build screen.

import { input, part, select } from "../dom.js";

const TEXTS = /** @type {const} */ (["size", "start", "end", "seed"]);
const CHOICES = /** @type {const} */ (["order", "symmetry"]);
const SWITCHES = /** @type {const} */ (["closed", "mix"]);

/** @type {TourForm} */
export const PLAIN = {
  size: "15",
  start: "",
  end: "",
  seed: "0",
  order: "auto",
  symmetry: "",
  closed: false,
  mix: false,
  shape: "",
};

let shape = "";

/** @returns {TourForm} */
export function readForm() {
  const form = { ...PLAIN, shape };
  TEXTS.forEach((name) => (form[name] = input(`tour-${name}`).value));
  CHOICES.forEach((name) => (form[name] = select(`tour-${name}`).value));
  SWITCHES.forEach((name) => (form[name] = input(`tour-${name}`).checked));
  return form;
}

/** @type {(form: TourForm) => void} */
export function writeForm(form) {
  shape = form.shape;
  TEXTS.forEach((name) => (input(`tour-${name}`).value = form[name]));
  CHOICES.forEach((name) => (select(`tour-${name}`).value = form[name]));
  SWITCHES.forEach((name) => (input(`tour-${name}`).checked = form[name]));
  input("tour-size").readOnly = shape !== "";
  part("drop-shape").hidden = shape === "";
}

/** @type {(a: TourForm, b: TourForm) => boolean} */
export const isSameForm = (a, b) =>
  [...TEXTS, ...CHOICES, ...SWITCHES, /** @type {const} */ ("shape")].every((name) => a[name] === b[name]);
