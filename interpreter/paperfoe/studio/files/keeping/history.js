// The History panel: the bot's steps, what changed in each, and the way back.

import { allIn, button, element, fill, folded, message } from "play/dom.js";
import { choose, complain, notify } from "../shell/dialogs.js";
import { sideBySide } from "./comparing.js";
import { THINNING } from "./thinning.js";
import { areSame } from "./versions.js";

/** @import { Studio } from "../types.js" */
/** @import { Step, Version, Versions } from "./types.js" */
/** @typedef {{step: Step, before: Step | undefined, paths: string[]}} Row `paths` are those that it changed. */

const MOST_NAMED = 3;
const REDRAWS_AFTER = 300;
/** @type {Record<string, string>} */
const LABELS = { first: "The start", outside: "Changed outside the studio" };

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountHistory(parent, studio) {
  const { project, signals, closed } = studio;
  const onlyOpen = element("input", { type: "checkbox", onchange: () => draw() });
  const [fileName, fault, list] = [element("span"), element("div"), element("div", { class: "stack" })];
  const filter = element("label", {}, onlyOpen, fileName);
  const intro = element(
    "p",
    { class: "soft" },
    "Every change is kept as a step. Choose one to see what changed, or to go back.",
  );
  const thinning = folded("How much is kept?", () => element("p", { class: "soft" }, THINNING));
  fill(parent, element("div", { class: "stack padded" }, intro, filter, fault, list, thinning));
  /** The latest first. @type {Row[]} */
  let rows = [];
  let timer = 0;

  function draw() {
    const { path = "", pack } = signals.last.opened ?? {};
    filter.hidden = !path || Boolean(pack);
    fileName.textContent = `Only the steps that changed ${path}`;
    const shown = rows.filter(({ paths }) => !onlyOpen.checked || filter.hidden || paths.includes(path));
    const focused = document.activeElement?.getAttribute("data-when");
    const days = [...new Set(shown.map(({ step }) => dayOf(step.when)))].map((day) => {
      const own = shown.filter(({ step }) => dayOf(step.when) === day);
      return element("section", {}, element("h2", {}, day), element("ul", {}, own.map(item)));
    });
    fill(list, days);
    allIn(list, "button")
      .find(({ dataset }) => dataset.when === focused)
      ?.focus();
  }

  /** @param {Row} row */
  function item(row) {
    const { step, paths } = row;
    const named =
      paths.slice(0, MOST_NAMED).join(", ") +
      (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "");
    const isSaid = !row.before || paths.every((path) => step.label.includes(path));
    const words = [element("span", {}, labelOf(row)), !isSaid && element("small", {}, named)];
    const attributes = {
      class: `quiet ${step.mark === "published" ? "published" : ""}`,
      "data-when": String(step.when),
    };
    const open = () => showStep(studio, row).catch(complain);
    return element("li", {}, button([element("time", {}, timeOf(step.when)), words], open, attributes));
  }

  async function refresh() {
    timer = 0;
    if (parent.hidden || closed.aborted) return;
    let words = "";
    try {
      rows = rowsOf(await project.steps());
      words = project.keeper.unrecorded && `New steps cannot be kept. ${project.keeper.unrecorded}`;
    } catch (error) {
      words = `The history cannot be read just now. ${error instanceof Error ? error.message : error}`;
    }
    fill(fault, words && message(words, { class: "bad" }));
    draw();
  }

  const refreshSoon = () => {
    if (!timer) timer = setTimeout(refresh, REDRAWS_AFTER);
  };
  project.keeper.signals.on("stepped", refreshSoon, closed);
  project.keeper.signals.on("state", () => fault.hasChildNodes() && refreshSoon(), closed);
  signals.on("panel", (name) => name === parent.id && refresh(), closed);
  signals.on("opened", draw, closed);
  refresh();
}

/** @param {Step[]} steps The oldest first. */
function rowsOf(steps) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {Step | undefined} */
  let before;
  for (const step of steps) {
    const all = new Set([...step.files.keys(), ...(before?.files.keys() ?? [])]);
    const paths = [...all]
      .filter((path) => step.files.get(path)?.tag !== before?.files.get(path)?.tag)
      .sort();
    if (paths.length || step.label) rows.unshift({ step, before, paths });
    if (step.mark !== "aside") before = step;
  }
  return rows;
}

/** @param {Row} row */
const labelOf = ({ step, before }) =>
  step.label ||
  (Object.hasOwn(LABELS, step.mark) ? LABELS[step.mark] : before ? "Edited" : "The oldest that is kept");

/** @param {number} when */
const timeOf = (when) => new Date(when).toLocaleTimeString(undefined, { timeStyle: "short" });

/** @param {number} when */
const dateOf = (when) => new Date(when).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {number} when */
const dayOf = (when) => (dateOf(when) === dateOf(Date.now()) ? "Today" : dateOf(when));

/**
 * @param {Studio} studio
 * @param {Row} row
 */
async function showStep(studio, row) {
  const { project } = studio;
  const { step, before, paths } = row;
  const moment = `${timeOf(step.when)} on ${dateOf(step.when)}`;
  const [then, earlier] = await Promise.all([
    project.versionsAt(step, paths),
    before ? project.versionsAt(before, paths) : new Map(),
  ]);
  const closing = new AbortController();

  /**
   * @param {string} path
   * @param {Version | null} version
   * @param {boolean} isBefore
   */
  function useKey(path, version, isBefore) {
    if (areSame(version, project.keeper.held.get(path) ?? null))
      return element("span", { class: "soft" }, "This is how it is now.");
    const use = () => {
      body.closest("dialog")?.close();
      goBack(studio, new Map([[path, version]]), `Put ${path} back to ${isBefore ? "before " : ""}${moment}`);
      studio.signals.tell("open", { path });
    };
    return version ? button(`Use the version from ${isBefore ? "before" : "after"}`, use) : element("span");
  }

  const files = paths.map((path, at) => {
    const [left, right] = [earlier.get(path) ?? null, then.get(path) ?? null];
    const inside = () => [
      sideBySide(
        path,
        { label: "Before", version: left },
        { label: "After", version: right },
        closing.signal,
      ),
      element("div", { class: "pair" }, useKey(path, left, true), useKey(path, right, false)),
    ];
    const fate =
      before && element("span", { class: "soft" }, left ? (right ? " changed" : " removed") : " added");
    return folded([element("strong", {}, path), fate], inside, {
      open: !at && (Boolean(before) || paths.length === 1),
    });
  });
  const body = element(
    "div",
    { class: "stack step wide" },
    files.length ? files : message("No file changed in this step."),
  );
  const note = message("Going back is itself a step, so nothing that you have done since is lost.", {
    class: "soft",
  });
  const choice = await choose(
    `${labelOf(row)}, ${moment}`,
    [body, note],
    ["Take the whole bot back to this step"],
  );
  closing.abort();
  if (!choice) return;
  /** @type {Versions} */
  const versions = await project.versionsAt(step);
  for (const path of project.files.keys()) if (!versions.has(path)) versions.set(path, null);
  goBack(studio, versions, `Went back to ${moment}`);
}

/**
 * @param {Studio} studio
 * @param {Versions} versions
 * @param {string} label
 */
function goBack({ project }, versions, label) {
  const { files } = project;
  project.put(versions, { label });
  notify(project.files === files ? "The bot is already just as it was then." : `${label}.`);
}
