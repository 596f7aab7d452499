// Mistakes in a pack, for its designer.

import { element, fileAndLine, message } from "./dom.js";
import { leading } from "./origins.js";

/** @import { ProblemView, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */

/** For a player. What to do about a bad save is worded for the command line. @param {ProblemView[]} problems */
export const complaints = (problems) =>
  problems.map(({ message, hint, code }) => (hint && code !== "bad-save" ? `${message} ${hint}` : message));

/** @param {State} state */
export function failure({ problems }) {
  const words = "This turn has changed nothing. Undo, or correct a fact.";
  return mistakes(problems, "The rules hit a mistake", words);
}

/**
 * @param {State} state
 * @param {Speech} speech
 */
export function packProblems({ pack_problems }, { tr }) {
  const words = tr("Meanwhile the game goes on, with the latest rules that could be loaded.");
  return mistakes(pack_problems, tr("The pack has problems"), words);
}

/**
 * @param {ProblemView[]} problems
 * @param {string} title
 * @param {string} words
 */
function mistakes(problems, title, words) {
  const parts = [element("h3", {}, title), element("p", { class: "hint" }, words), problemList(problems)];
  return problems.length > 0 && element("div", { class: "mistakes", role: "alert" }, parts);
}

/** @param {ProblemView[]} problems */
export const problemList = (problems) => element("ul", { class: "problems" }, problems.map(problemItem));

/** @param {ProblemView} problem */
function problemItem(problem) {
  const [before, guilty, after] = problem.marked ?? [];
  const where = [fileAndLine(problem), problem.severity, problem.code].filter(Boolean);
  return element(
    "li",
    { class: problem.severity },
    element("p", { class: "where" }, leading(where.join(" · "), problem.origin)),
    message(problem.message),
    problem.marked?.join("").trim() && element("pre", {}, before, element("mark", {}, guilty), after),
    problem.hint && message(problem.hint, { class: "hint" }),
  );
}
