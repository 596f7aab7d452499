// The word in the header on whether all is saved, and what to do when it is not.

import { button, element, fill, message } from "play/dom.js";
import { isWebKit } from "play/platform.js";
import { choose, complain, notify } from "../shell/dialogs.js";
import { carryToNewLink, receiveCarried } from "./carrying.js";
import { settleConflicts } from "./conflicts.js";
import { downloadCopy, lastCopied, urgeCopy } from "./copies.js";
import { keepAsNewBot } from "./file-actions.js";
import { Gone, Unreachable } from "./shelf.js";

/** @import { Child, Studio } from "../types.js" */
/** @import { Project } from "./project.js" */
/** @typedef {{short: string, words: string, explain: () => Promise<unknown>}} Mishap */

/** @param {string} path */
const guessed = (path) =>
  `The accented letters in \`${path}\` are a guess. If they look wrong, do not edit it here: save it as UTF-8 in the program that made it.`;

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountStatus(parent, studio) {
  const { project, closed } = studio;
  const { keeper, place } = project;
  const key = button("", () => (mishapOf(studio)?.explain() ?? sayWhere(project)).catch(complain));
  const copy = !place.path && button("Download a copy", () => downloadCopy(project), { class: "quiet" });
  fill(parent, key, copy);
  let notice = { words: "", close: () => {} };

  function show() {
    const mishap = mishapOf(studio);
    const isSaved = !keeper.unsaved.length;
    key.className = mishap ? "mishap" : `quiet ${isSaved ? "saved" : "saving"}`;
    key.textContent =
      mishap?.short ?? (isSaved ? `Saved in ${place.path ? "your folder" : "this browser"}` : "Saving…");
    const words = mishap?.words ?? "";
    if (words === notice.words) return;
    notice.close();
    const buttons = {
      [keeper.conflicts.size && !keeper.failure ? "Compare" : "What to do"]: () => key.click(),
    };
    notice = { words, close: words ? notify(words, { isBad: true, buttons }) : () => {} };
  }

  keeper.signals.on("state", show, closed);
  keeper.signals.on("stepped", () => urgeCopy(project, closed).catch(console.warn), closed);
  keeper.signals.on(
    "spared",
    (path) => notify(`\`${path}\` was edited in one place and removed in another, so it has been kept.`),
    closed,
  );
  studio.signals.on(
    "opened",
    ({ path, pack, line }) => !pack && !line && keeper.held.get(path)?.isGuessed && notify(guessed(path)),
    closed,
  );
  closed.addEventListener("abort", () => notice.close());
  show();
  receiveCarried(project).catch(complain);
}

/**
 * @param {Studio} studio
 * @returns {Mishap | null}
 */
function mishapOf(studio) {
  const { project } = studio;
  const { failure, conflicts, refused, unsaved } = project.keeper;
  if (failure) {
    const short = unsaved.length || failure instanceof Gone ? "Not saved" : "Cannot save";
    return { short, words: failure.message, explain: () => explainFailure(studio, failure) };
  }
  if (conflicts.size) {
    const [path] = conflicts.keys();
    const words = `There are two versions of \`${path}\`. Yours is not saved until you choose.`;
    return { short: "Choose a version", words, explain: () => settleConflicts(project) };
  }
  if (!refused.size) return null;
  return { short: "Not all saved", words: [...refused.values()][0], explain: () => explainRefusals(project) };
}

/**
 * @param {Studio} studio
 * @param {Error} failure
 */
function explainFailure(studio, failure) {
  const { project } = studio;
  const { keeper, place } = project;
  const cause = [message(failure.message), message(risk(project))];
  if (failure instanceof Gone) {
    const advice = message("If it comes back, saving goes on by itself. This page still has all its files.");
    return offer(project, [cause, advice], { "Keep it as a new bot": () => keepAsNewBot(studio) });
  }
  if (failure instanceof Unreachable) {
    const advice = message(
      `Start the studio again on \`${place.path}\`, and this page will go on by itself. If it prints a link with another number, use New link.`,
    );
    return offer(project, [cause, advice], { "New link": () => carryToNewLink(project) });
  }
  const advice = message(
    place.path
      ? "If the disk is full, make room on it. Saving is tried again every second."
      : "Download a copy now. Then make room: remove a bot or a picture that you do not need, or clear this bot’s history.",
  );
  return offer(project, [cause, advice], {
    async "Clear the history"() {
      const warning = message(
        "You will not be able to go back to any earlier version. The files stay as they are.",
      );
      if (!(await choose("Clear this bot’s history?", warning, ["Clear it"]))) return;
      const steps = await project.steps();
      await studio.form.shelf.forget(
        project.folder,
        steps.slice(0, -1).map(({ when }) => when),
      );
      await keeper.sync();
      keeper.signals.tell("stepped", null);
    },
  });
}

/** @param {Project} project */
function explainRefusals(project) {
  const reasons = [...project.keeper.refused.values()].map((words) => message(words));
  const advice = message(
    "All the other files are saved. If trying again does not help, rename or delete this one in the list of files.",
  );
  return offer(project, [reasons, advice, message(risk(project))], {
    "Try again": () => project.keeper.retry(),
  });
}

/** @param {Project} project */
function risk({ keeper }) {
  if (!keeper.unsaved.length) return "No change is waiting to be saved.";
  return keeper.isJournalled
    ? "Your latest changes wait in this browser, even if you close the page. You can go on working."
    : "Your latest changes are only on this page. Do not close it until you have downloaded a copy.";
}

/** @param {Project} project */
async function sayWhere(project) {
  const { path } = project.place;
  const title = "Where your work is kept";
  if (path)
    return offer(
      project,
      message(`Each change is saved at once, in \`${path}\`. Other programs may change the files too.`),
      {},
      title,
    );
  const isPromised = await navigator.storage?.persisted?.().catch(() => false);
  const copied = lastCopied(project);
  const lines = [
    "Each change is saved at once, in this browser on this device. Nothing is sent anywhere.",
    "It is lost if you clear the browser’s data for this site, or if this is a private window and you close it.",
    isPromised
      ? "The browser has promised not to clear it by itself."
      : `The browser may also clear it by itself, ${isWebKit ? "after a week without a visit" : "if it runs short of space"}.`,
    `So download a copy now and then: the start screen opens it again. ${copied ? `Your last is from ${new Date(copied).toLocaleDateString(undefined, { dateStyle: "long" })}.` : "You have no copy of this bot yet."}`,
  ];
  return offer(
    project,
    lines.map((line) => element("p", {}, line)),
    {},
    title,
  );
}

/**
 * Whatever has happened, a copy is always on offer.
 * @param {Project} project
 * @param {Child} body
 * @param {Record<string, () => unknown>} more
 */
async function offer(project, body, more, title = "The studio cannot save") {
  /** @type {Record<string, () => unknown>} */
  const actions = { "Download a copy": () => downloadCopy(project), ...more };
  const choice = await choose(
    title,
    element("div", { class: "stack on-keeping" }, body),
    Object.keys(actions),
  );
  if (choice) await actions[choice]();
}
