// Mistakes in a pack, for its designer; and slips at the table, for the player.

import { byId, element, fileAndLine, fill, message } from "./dom.js";
import { pause } from "./pause.js";

export function problemList(problems) {
  return element("ul", { class: "problems" }, problems.map(problemItem));
}

/** Beside the control that was used, if that is in sight. */
export function complain(problems, showNotes) {
  // What to do about a bad save is worded for the command line.
  const words = problems.map((one) =>
    one.hint && one.code !== "bad-save" ? `${one.message} ${one.hint}` : one.message,
  );
  if (!complaintPlace()?.offsetParent || problems[0].code === "bad-save") showNotes(words);
  else refuse(words);
}

const complaintPlace = () => byId(byId("sheet").open ? "sheet" : "dock").querySelector(".complaint");

/** Says why the control in use gave no answer. @param {string[]} words */
export function refuse(words) {
  const place = complaintPlace();
  pause();
  fill(
    place,
    words.map((text) => message(text)),
  );
  place.scrollIntoView({ block: "nearest" });
}

function problemItem(problem) {
  const [before, guilty, after] = problem.marked ?? [];
  const where = [problem.file && fileAndLine(problem), problem.severity, problem.code].filter(Boolean);
  return element(
    "li",
    { class: problem.severity },
    element("p", { class: "where" }, where.join(" · ")),
    message(problem.message),
    problem.marked?.join("").trim() && element("pre", {}, before, element("mark", {}, guilty), after),
    problem.hint && message(problem.hint, { class: "hint" }),
  );
}
