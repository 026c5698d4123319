// The Build screen: from the form to the tour on show.

import { present, settle, showing } from "../address.js";
import { bringIntoView, input, onClick, onSubmit, part } from "../dom.js";
import { Refusal } from "../engine/errors.js";
import { ask } from "../engine/index.js";
import { counted, grouped, randomSeed } from "../words.js";
import { alarm, Lane } from "../work.js";
import { isSameForm, PLAIN, readForm, writeForm } from "./form.js";
import { TourMap } from "./map.js";
import { Replay } from "./replay.js";
import { offerTakeaway } from "./takeaway.js";

const map = new TourMap(() => showTakeaway());
const showTakeaway = offerTakeaway(map);
const replay = new Replay(map);
const building = new Lane(part("build-work"), alarm, { turn: showing, failed: cameToNothing });
const finding = new Lane(part("find-work"), (text) => (part("find-problem").textContent = text));

/** @type {import("../address.js").Entry | null} The tour, or the refusal, that is on show. */
let entry = null;
/** The fields as they were when the latest request was made. Any that differ have been typed since. */
let asked = PLAIN;

export const typed = readForm;

/** @type {(form: TourForm, isNew: boolean, signal: AbortSignal) => Promise<void>} */
async function request(form, isNew, signal) {
  const before = (asked = readForm());
  try {
    show(await ask("build", form, signal), isNew, before);
  } catch (error) {
    if (!(error instanceof Refusal) || signal.aborted) throw error;
    // The tour before would no longer match the form, so it goes.
    map.show(null);
    arrive("build", form, isNew, before, error.message);
  }
}

/** @type {(form: TourForm) => void} */
function build(form) {
  writeForm(form);
  building.run("Building", async (signal) => {
    await request(form, true, signal);
    bringIntoView(part("atlas"), part("build-result"));
  });
}

/** @type {(tour: TourSummary, isNew: boolean, before?: TourForm) => void} What was typed since `before` stays. */
export function show(tour, isNew, before = readForm()) {
  const { rows, cols, lastStep, start, end, closed, dropped, added } = tour;
  const kind = `${closed ? "A closed" : "An open"} tour ${tour.form.shape ? "of a shape on" : "of"}`;
  const fitted =
    dropped + added > 0 ? ` To fit a tour, ${counted(dropped, "cell")} went and ${grouped(added)} came.` : "";
  map.show(tour);
  const text = `${kind} ${grouped(rows)} × ${grouped(cols)}: ${counted(lastStep, "step")}, from cell ${start} to cell ${end}.`;
  arrive(tour.shared ?? "build", tour.form, isNew, before, text + fitted);
  replay.reset(lastStep);
}

/** @type {(link: string, form: TourForm, isNew: boolean, before: TourForm, text: string) => void} */
function arrive(link, form, isNew, before, text) {
  if (isSameForm(readForm(), before)) writeForm(form);
  asked = form;
  entry = { screen: "build", link, state: { key: JSON.stringify(form), form } };
  part("build").classList.toggle("refused", !map.tour);
  Object.assign(part("build-result"), {
    className: map.tour ? "message" : "message complaint",
    textContent: text,
  });
  part("find-problem").textContent = "";
  finding.abandon();
  replay.pause();
  present(entry, isNew);
  map.measure();
  showTakeaway();
  markEdits();
}

/** @returns {void} Takes the fields back to what is on show, unless they have been typed in since the request. */
export function restoreForm() {
  if (entry?.state?.form && isSameForm(readForm(), asked)) writeForm((asked = entry.state.form));
  markEdits();
}

/** @returns {void} */
function cameToNothing() {
  restoreForm();
  settle();
}

/** @returns {void} */
function markEdits() {
  part("not-built").hidden = !entry?.state?.form || isSameForm(readForm(), entry.state.form);
}

/**
 * Shows the tour of a `form` that no link holds, or else the one that was last on the screen.
 * @type {(form: TourForm | undefined, isNew: boolean, signal: AbortSignal) => Promise<void>}
 */
export async function enter(form, isNew, signal) {
  if (form || !entry) return request(form ?? PLAIN, isNew, signal);
  restoreForm();
  present(entry, isNew);
}

/** @type {(shape: string) => void} */
export const buildShape = (shape) => build({ ...PLAIN, shape, mix: true });

writeForm(PLAIN);
onSubmit("tour-form", () => build(readForm()));
part("tour-form").addEventListener("input", markEdits);
for (const name of ["closed", "order", "mix", "symmetry"]) {
  part(`tour-${name}`).addEventListener("change", () => build(readForm()));
}
onClick("tour-shuffle", () => build({ ...readForm(), seed: randomSeed() }));
onClick("drop-shape", () => build({ ...readForm(), shape: "" }));
for (const example of part("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => build({ ...PLAIN, ...example.dataset }));
}
onSubmit("find-form", () =>
  finding.run("Looking", async (signal) => {
    const place = await ask("find", { link: map.tour?.link ?? "", place: input("find-place").value }, signal);
    part("find-problem").textContent = "";
    if (place.step) replay.reach(place.step);
    map.mark(place, true);
    bringIntoView(part("spot"), part("map"));
  }),
);
input("find-place").addEventListener("input", () => (part("find-problem").textContent = ""));
