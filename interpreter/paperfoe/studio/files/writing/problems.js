// The list of the whole bot's problems, under the text.

import { button, counted, element, fill, message } from "play/dom.js";
import { complain } from "../shell/dialogs.js";
import { failure, troubleItem } from "../shell/work.js";
import { checkOf } from "./checking.js";
import { docOf, mover, placeOf } from "./places.js";
import { replace } from "./replacing.js";

/** @import { Studio } from "../types.js" */
/** @import { Known, Standing } from "./types.js" */

const SEVERITIES = ["error", "warning", "note"];
const MOST_LISTED = 100;
/** @type {Record<string, string>} */
const STILL = {
  errors: "Checking…",
  traps: "Still looking for traps and gaps…",
  proofs: "Proofs are still running…",
};

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountProblems(parent, studio) {
  const tally = element("strong", { role: "status" });
  const still = element("span", { class: "soft" });
  const list = element("div");
  const details = element("details", { open: true }, element("summary", {}, tally, " ", still), list);
  fill(parent, details);
  let drawn = "";
  /** How many examples fail. */
  let failed = 0;

  /** @param {Standing} standing */
  function draw(standing) {
    const { known, awaiting, checked, retry } = standing;
    // The last count stays until the examples have been tried again, so that nothing blinks.
    failed = standing.failing?.count ?? (checked?.held_up ? 0 : failed);
    parent.dataset.awaiting = awaiting ?? "nothing";
    parent.classList.toggle("empty", !known.length && !failed && !retry);
    still.textContent = awaiting ? STILL[awaiting] : remark(standing);
    // While they type, the last verdict stays, and the words beside it say that it is being checked.
    if (!checked && !retry) return;
    const words = retry ? "The check could not be finished." : verdict(known, failed, awaiting);
    if (tally.textContent !== words) tally.textContent = words;
    tally.className = retry || failed ? "error" : (SEVERITIES.find((each) => count(known, each)) ?? "good");
    const sorted = SEVERITIES.flatMap((each) => known.filter(({ trouble }) => trouble.severity === each));
    listed = sorted.slice(0, MOST_LISTED);
    // If it would look the same it is left alone, with its focus and any press that has begun.
    const look = JSON.stringify([
      listed.map((each) => [troubleNow(studio, each), each.fixes, each.isFresh]),
      words,
    ]);
    if (look === drawn && !retry) return;
    drawn = look;
    const items = listed.map((each, at) => item(studio, each, () => listed[at]));
    const more =
      sorted.length > MOST_LISTED &&
      element("p", { class: "soft" }, "The rest are listed once these are mended.");
    if (failed) items.unshift(examplesItem(studio));
    const broken = retry && [failure(studio, standing.failure), button("Check again", retry)];
    const hadFocus = list.contains(document.activeElement);
    fill(list, broken, items.length > 0 && element("ul", { class: "troubles" }, items), more);
    if (hadFocus) (list.querySelector("button") ?? details.querySelector("summary"))?.focus();
  }

  /** @type {Known[]} */
  let listed = [];
  const check = checkOf(studio);
  check.on("standing", draw, studio.closed);
  if (check.last.standing) draw(check.last.standing);
}

/**
 * @param {Known[]} known
 * @param {string} severity
 */
const count = (known, severity) => known.filter(({ trouble }) => trouble.severity === severity).length;

/**
 * @param {Known[]} known
 * @param {number} failed
 * @param {Standing["awaiting"]} awaiting
 */
function verdict(known, failed, awaiting) {
  const counts = SEVERITIES.filter((each) => count(known, each)).map((each) =>
    counted(count(known, each), each),
  );
  if (failed) counts.push(counted(failed, "failed example"));
  return `${counts.join(", ") || (awaiting ? "No problems so far" : "No problems")}.`;
}

/** @param {Standing} standing */
function remark({ checked, known, failing }) {
  if (checked?.held_up) return "Traps and gaps are looked for once the errors are mended.";
  if (checked?.claims) return `${checked.claims}.`;
  if (failing && !failing.tried_all) return "To try all the examples, open Know.";
  return failing && !failing.count && !known.length ? "All is well." : "";
}

/** @param {Studio} studio */
function examplesItem({ signals }) {
  const show = () => [signals.tell("panel", "know"), signals.tell("question", "examples")];
  return element(
    "li",
    { class: "error" },
    element("span", { class: "severity" }, "failed"),
    message("The bot does not do what an example expects."),
    message("Mend the rule or, if you meant the change, the example.", { class: "soft" }),
    button("See why", show),
  );
}

/**
 * With its place moved along by whatever has been typed since it was found.
 * @param {Studio} studio
 * @param {Known} known
 */
function troubleNow({ project }, { trouble, files }) {
  const { spot } = trouble;
  const [before, now] = spot && !spot.pack ? [files.get(spot.path), project.text(spot.path)] : [];
  if (!spot || typeof before !== "string" || now === undefined || before === now) return trouble;
  const [{ from, to }, doc] = [mover(before, now)(spot), docOf(now)];
  const end = placeOf(doc, to);
  return { ...trouble, spot: { ...spot, ...placeOf(doc, from), end_line: end.line, end_column: end.column } };
}

/**
 * @param {Studio} studio
 * @param {Known} known
 * @param {() => Known} latest The same problem, as the last check found it.
 */
function item(studio, known, latest) {
  const trouble = troubleNow(studio, known);
  const made = troubleItem(studio, trouble, problemKeys(studio, latest));
  made.prepend(element("span", { class: "severity" }, trouble.severity));
  made.classList.toggle("earlier", !known.isFresh);
  made.addEventListener("click", ({ target }) => {
    const isOnKey = target instanceof Element && target.closest("button");
    const { spot } = troubleNow(studio, latest());
    if (spot && !isOnKey && getSelection()?.isCollapsed) studio.signals.tell("open", spot);
  });
  return made;
}

/**
 * Its fixes, and the way to its entry in the manual.
 * @param {Studio} studio
 * @param {() => Known} latest
 */
export function problemKeys(studio, latest) {
  const { trouble, fixes } = latest();

  /** @param {number} at */
  function mend(at) {
    const { files, fixes } = latest();
    const { replacements } = fixes[at];
    try {
      replace(studio, files, replacements);
    } catch (error) {
      return complain(error);
    }
    const { spot, text } = replacements[0];
    const lines = text.trimEnd().split("\n");
    const first = lines.findIndex(Boolean);
    studio.signals.tell("open", {
      path: spot.path,
      line: spot.line + Math.max(first, 0),
      end_line: spot.line + lines.length - 1,
    });
  }

  const explain = () => studio.signals.tell("manual", `problems.md#${trouble.code}`);
  return [
    button("Read about this", explain, { class: "link" }),
    fixes.map(({ title }, at) => button([...message(title).childNodes], () => mend(at), { class: "fix" })),
  ];
}
