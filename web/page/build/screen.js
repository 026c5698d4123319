// The Build screen: the form, and ways to take the tour away.

import { showLink } from "../address.js";
import { input, offerCopy, onClick, onSubmit, part, select } from "../dom.js";
import { downloadButtons } from "../downloads.js";
import { ask } from "../engine/index.js";
import { grouped, randomSeed } from "../words.js";
import { Lane } from "../work.js";
import { TourMap } from "./map.js";
import { Replay } from "./replay.js";

const TEXT_FIELDS = /** @type {const} */ (["size", "start", "end", "seed"]);

const map = new TourMap(showOffer);
const replay = new Replay(map);
const building = new Lane(part("build-work"), refuse);
const finding = new Lane(part("find-work"), (text) => (part("find-problem").textContent = text));
const saving = new Lane(part("save-work"), (text) => (part("save-problem").textContent = text));

/** @type {(isNew: boolean) => void} */
function build(isNew) {
  const [size, start, end, seed] = TEXT_FIELDS.map((field) => input(`tour-${field}`).value);
  const form = {
    size,
    start,
    end,
    seed,
    closed: input("tour-closed").checked,
    order: select("tour-order").value,
  };
  building.run("Building", async (signal) => show(await ask("build", form, signal), isNew));
}

/** @type {(reason: string) => void} The tour before would no longer match the form, so it goes. */
function refuse(reason) {
  replay.pause();
  map.show(null);
  part("build-result").className = "message complaint";
  part("build-result").textContent = reason;
  part("build").classList.add("refused");
}

/** @type {(tour: TourSummary, isNew: boolean) => void} */
function show(tour, isNew) {
  const { form, rows, cols, lastStep, start, end, closed } = tour;
  TEXT_FIELDS.forEach((field) => (input(`tour-${field}`).value = form[field]));
  [input("tour-closed").checked, select("tour-order").value] = [form.closed, form.order];
  part("build-result").className = "message";
  part("build-result").textContent =
    `${closed ? "A closed" : "An open"} tour of ${grouped(rows)} × ${grouped(cols)}: ` +
    `${grouped(lastStep)} steps, from cell ${start} to cell ${end}.`;
  part("build").classList.remove("refused");
  part("find-problem").textContent = "";
  select("save-scope").value = tour.whole.formats.length > 0 ? "whole" : "part";
  finding.abandon();
  map.show(tour);
  replay.reset(lastStep);
  showOffer();
  showLink(tour.link, { isNew });
}

/** @returns {Offer | undefined} */
const offer = () => (select("save-scope").value === "whole" ? map.tour?.whole : map.answered?.map.part);

/** @returns {void} */
function showOffer() {
  const { formats = [], command = "", window: area = null } = offer() ?? {};
  if (part("tour-command").textContent !== command) part("tour-command").textContent = command;
  const advice = area ? "Zoom in to download the part in view." : "Download a part, or use the command.";
  part("save-problem").textContent =
    command && formats.length === 0 ? `That is too large for a browser. ${advice}` : "";
  if (part("tour-files").dataset.formats === formats.join()) return;
  part("tour-files").dataset.formats = formats.join();
  const buttons = downloadButtons(formats, saving, (format) => [
    `tour-${map.tour?.rows}x${map.tour?.cols}${offer()?.window ? "-part" : ""}`,
    { ask: "download", link: map.tour?.link ?? "", format, window: offer()?.window ?? null },
  ]);
  part("tour-files").replaceChildren(...buttons);
}

/** @returns {void} */
export function enter() {
  if (map.tour) showLink(map.tour.link);
  else build(false);
}

/** @type {(tour: TourSummary) => void} */
export const enterWith = (tour) => show(tour, false);

/** @returns {void} */
export function leave() {
  building.abandon();
  replay.pause();
}

onSubmit("tour-form", () => build(true));
for (const id of ["tour-closed", "tour-order"]) part(id).addEventListener("change", () => build(true));
onClick("tour-shuffle", () => {
  input("tour-seed").value = randomSeed();
  build(true);
});
for (const example of part("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => {
    TEXT_FIELDS.forEach((field) => (input(`tour-${field}`).value = example.dataset[field] ?? ""));
    [input("tour-closed").checked, select("tour-order").value] = [false, example.dataset.order ?? "auto"];
    build(true);
  });
}
onSubmit("find-form", () =>
  finding.run("Looking", async (signal) => {
    const place = await ask("find", { link: map.tour?.link ?? "", place: input("find-place").value }, signal);
    part("find-problem").textContent = "";
    replay.reach(place.step);
    map.mark(place, true);
  }),
);
select("save-scope").addEventListener("change", showOffer);
offerCopy("tour-copy", "tour-command");
