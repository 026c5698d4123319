// Reads and writes the fields of the Build screen's form. The field for `size` has the id
// `tour-size`, and so on.

import { byId, input, select } from "../dom.js";

const TEXT_FIELDS = /** @type {const} */ (["size", "start", "end", "seed"]);
const MENUS = /** @type {const} */ (["order", "symmetry"]);
const CHECKBOXES = /** @type {const} */ (["closed", "mix"]);
const ALL_FIELDS = /** @type {const} */ ([...TEXT_FIELDS, ...MENUS, ...CHECKBOXES, "shape"]);

/** @type {TourForm} The Build screen's form as it is before the user changes anything. */
export const DEFAULT_FORM = {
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

/** The form's shape as lines of `#` and `.`, or empty for a rectangle. No element holds it. */
let shape = "";

/** @returns {TourForm} What the Build screen's fields hold now. */
export function readForm() {
  const form = { ...DEFAULT_FORM, shape };
  for (const name of TEXT_FIELDS) form[name] = input(`tour-${name}`).value;
  for (const name of MENUS) form[name] = select(`tour-${name}`).value;
  for (const name of CHECKBOXES) form[name] = input(`tour-${name}`).checked;
  return form;
}

/**
 * Fills the Build screen's fields from `form`. A shape sets the size, so it locks that field.
 * @type {(form: TourForm) => void}
 */
export function writeForm(form) {
  shape = form.shape;
  for (const name of TEXT_FIELDS) input(`tour-${name}`).value = form[name];
  for (const name of MENUS) select(`tour-${name}`).value = form[name];
  for (const name of CHECKBOXES) input(`tour-${name}`).checked = form[name];
  input("tour-size").readOnly = shape !== "";
  byId("drop-shape").hidden = shape === "";
}

/**
 * Whether the Build screen's fields hold exactly `form` now.
 * @type {(form: TourForm) => boolean}
 */
export function fieldsHold(form) {
  const current = readForm();
  return ALL_FIELDS.every((name) => current[name] === form[name]);
}
