// Making, renaming and deleting a bot's files.

import { element, message } from "play/dom.js";
import { askForWords, choose, notify } from "../shell/dialogs.js";
import { download } from "../shell/download.js";
import { MANIFEST, nameFault } from "./names.js";
import { asBytes } from "./versions.js";

/** @import { Studio } from "../types.js" */

/** Those with a `path` have no other name. */
const KINDS = [
  {
    label: "Rules",
    about: "More of the bot. All its rules files are read together.",
    suffix: ".rules",
    text: "# Write rules here. They can use the facts and rules in the bot's other files.\n",
  },
  {
    label: "Scenario",
    about: "A position from which a game can start.",
    folder: "scenarios/",
    suffix: ".yaml",
    text: "# A position to start from. Give one fact on each line, such as:\n# losses: 1\n",
  },
  {
    label: "Player aid",
    about: "The sequence of play in your own words, for printing.",
    path: "aid.md",
    text: "# How to run this bot\n\nWrite its turn here, step by step. To print a table or a list of rules, put its name between double curly brackets.\n",
  },
  {
    label: "README",
    about: "What players should know before they start.",
    path: "README.md",
    text: "# About this bot\n\nSay which game it plays, and what a player needs on the table.\n",
  },
];

/** @param {Studio} studio */
export async function newFile({ project, signals }) {
  const paths = () => [...project.files.keys()];
  const kinds = KINDS.filter(({ path }) => !path || !nameFault(path, paths()));
  const radios = kinds.map((_, at) =>
    element("input", { type: "radio", name: "kind", checked: !at, onchange: judge }),
  );
  const field = element("input", { autofocus: true, autocomplete: "off", oninput: judge });
  const naming = element("label", {}, "Its name", field);
  const fault = element("p", { class: "bad", "aria-live": "polite" });
  const kind = () => kinds[radios.findIndex(({ checked }) => checked)];

  function chosenPath() {
    const { path, folder = "", suffix = "" } = kind();
    const name = field.value.trim().normalize();
    return (
      path ??
      (name.startsWith(folder) ? "" : folder) + name + (name.toLowerCase().endsWith(suffix) ? "" : suffix)
    );
  }

  function judge() {
    naming.hidden = Boolean(kind().path);
    field.required = !naming.hidden;
    fault.textContent = field.value.trim() ? nameFault(chosenPath(), paths()) : "";
    field.setCustomValidity(
      fault.textContent || (field.required && !field.value.trim() ? "Give it a name." : ""),
    );
  }

  judge();
  const labels = kinds.map(({ label, about }, at) =>
    element("label", {}, radios[at], element("strong", {}, label), element("span", { class: "soft" }, about)),
  );
  const offered = element(
    "div",
    { class: "file-kinds", role: "radiogroup", "aria-label": "Kind of file" },
    labels,
  );
  if (!(await choose("A new file", [offered, naming, fault], ["Make it"]))) return;
  const path = chosenPath();
  if (!project.files.has(path)) project.change([[path, kind().text]], { label: `Made ${path}` });
  signals.tell("open", { path, line: kind().text.split("\n").length });
}

/**
 * @param {Studio} studio
 * @param {string} path
 */
export async function fileMenu(studio, path) {
  const { project } = studio;
  /** @type {Record<string, () => unknown>} */
  const actions = {
    Rename: () => renameFile(studio, path),
    Download: () => download(path.replace(/.*\//, ""), project.keeper.held.get(path)?.bytes ?? asBytes("")),
    Delete: () => deleteFile(studio, path),
  };
  const isNeeded = path === MANIFEST || isLone(studio);
  const body =
    isNeeded && message(`The bot needs \`${path}\` where it is, so it cannot be renamed or deleted.`);
  const choice = await choose(path, body, isNeeded ? ["Download"] : Object.keys(actions));
  if (choice) await actions[choice]();
}

/**
 * A name that is typed without its ending keeps the one that it had.
 * @param {Studio} studio
 * @param {string} path
 */
export async function renameFile({ project }, path) {
  const suffix = path.match(/\.\w+$/)?.[0] ?? "";
  /** @param {string} typed */
  const meant = (typed) => typed.normalize() + (/\.[a-z]+$/i.test(typed) ? "" : suffix);
  /** @param {string} typed */
  const fault = (typed) => (meant(typed) === path ? "" : nameFault(meant(typed), project.files.keys()));
  const typed = await askForWords(`Rename ${path}`, "Its new name", "Rename", { value: path, fault });
  if (!typed || meant(typed) === path) return;
  if (fault(typed)) throw new Error(fault(typed));
  project.rename(path, meant(typed));
}

/**
 * @param {Studio} studio
 * @param {string} path
 */
function deleteFile({ project, signals, closed }, path) {
  const version = project.keeper.held.get(path) ?? null;
  project.change([[path, null]], { label: `Deleted ${path}` });
  function undo() {
    if (project.files.has(path)) return notify(`There is a new \`${path}\`. The old one is in History.`);
    project.put(new Map([[path, version]]), { label: `Brought back ${path}` });
    signals.tell("open", { path });
  }
  closed.addEventListener("abort", notify(`Deleted \`${path}\`.`, { buttons: { "Bring it back": undo } }));
}

/** Whether it is a rules file with no manifest, in a folder that may hold anything. @param {Studio} studio */
export const isLone = ({ project }) => !project.files.has(MANIFEST);

/** Copies the files as they are on this page into a new bot, and opens that. @param {Studio} studio */
export async function keepAsNewBot({ project, form }) {
  const files = new Map([...project.keeper.held].map(([path, { bytes }]) => [path, bytes]));
  location.assign(`#${new URLSearchParams({ bot: await form.shelf.create(project.folder, files) })}`);
}
