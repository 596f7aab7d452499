// A browser may clear what it stores, so the designer is urged to download a copy: seldom, and only of new work.

import { notify } from "../shell/dialogs.js";
import { downloadZip } from "./zip.js";

/** @import { Project } from "./project.js" */

const WEEK = 7 * 24 * 3_600_000;
/** So many steps are worth keeping. */
const WORTH_A_COPY = 8;

/** @param {Project} project */
export async function downloadCopy(project) {
  await downloadZip(project.folder, project.keeper.held);
  noteTime(project, "copied");
}

/** In milliseconds since 1970, or 0. @param {Project} project */
export const lastCopied = (project) => timeOf(project, "copied");

/**
 * @param {Project} project
 * @param {AbortSignal} closed
 */
export async function urgeCopy(project, closed) {
  if (project.place.path || Date.now() - timeOf(project, "urged") < WEEK) return;
  const since = (await project.steps()).filter(({ when }) => when > lastCopied(project));
  if (since.length < WORTH_A_COPY || Date.now() - timeOf(project, "urged") < WEEK) return;
  if (closed.aborted || !noteTime(project, "urged")) return;
  const words =
    "This bot is kept only in this browser. Download a copy, in case the browser is ever cleared.";
  const buttons = { "Download a copy": () => downloadCopy(project) };
  closed.addEventListener("abort", notify(words, { buttons }));
}

/**
 * @param {Project} project
 * @param {string} what
 */
const keyOf = ({ place, folder }, what) =>
  `paperfoe studio ${what} ${JSON.stringify([place.identity, folder])}`;

/**
 * @param {Project} project
 * @param {string} what
 */
function timeOf(project, what) {
  try {
    return Number(localStorage.getItem(keyOf(project, what)));
  } catch {
    return 0;
  }
}

/**
 * @param {Project} project
 * @param {string} what
 */
function noteTime(project, what) {
  try {
    localStorage.setItem(keyOf(project, what), String(Date.now()));
    return true;
  } catch {
    return false;
  }
}
