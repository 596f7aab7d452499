// The list of the bot's files. The arrow keys move through it, so that it is one stop on the way to the text.

import { allIn, button, counted, element, fill, folded, message } from "play/dom.js";
import { addFiles } from "../grids/adding.js";
import { importPasted } from "../grids/importing.js";
import { complain } from "../shell/dialogs.js";
import { pickFiles } from "../shell/download.js";
import { addLanguage } from "../translating/adding.js";
import { fileMenu, isLone, keepAsNewBot, newFile } from "./file-actions.js";
import { MANIFEST } from "./names.js";

/** @import { Studio } from "../types.js" */

/** A file is in the last group that fits it. `within` is a folder that the heading makes it needless to show. */
const GROUPS = [
  { label: "Rules", fits: /\.rules$/i },
  { label: "Examples", fits: /^examples\/.*\.rules$|(^|\/)examples\.rules$/i, within: "examples/" },
  { label: "Tables and cards", fits: /\.(csv|tsv|xlsx|ya?ml|json)$/i },
  { label: "Scenarios", fits: /^scenarios\/[^/]+\.(ya?ml|json)$/i, within: "scenarios/" },
  { label: "Pictures", fits: /\.(png|jpe?g|webp|svg|gif)$/i, within: "img/" },
  { label: "Languages", fits: /^words\/[^/]+\.po$/i, within: "words/" },
  { label: "About the bot", fits: /^(pack\.yaml|[^/]+\.md)$/i },
  { label: "Packs that it uses", fits: /^uses\/[^/]+\//, within: "uses/" },
];
const OTHERS = { label: "Other files", fits: /(?:)/, within: "" };
/** @type {Record<string, string>} */
const MEANINGS = { [MANIFEST]: "name and version", "aid.md": "player aid", "README.md": "for players" };
/** With more files than this, all groups but the first start folded. */
const FEW = 20;

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountFiles(parent, studio) {
  const { project, signals, closed } = studio;
  const [top, list, leftOut] = ["top", "groups", "left-out"].map((name) => element("div", { class: name }));
  fill(parent, top, list, leftOut);
  /** Whether each is unfolded, once the designer or an opened file has decided. @type {Map<string, boolean>} */
  const unfolded = new Map();
  let [current, drawn, omitted] = ["", "", ""];

  function draw() {
    const paths = [...project.files.keys()].sort((one, other) =>
      one.localeCompare(other, "en", { numeric: true }),
    );
    const troubles = (signals.last.checked?.troubles ?? []).filter(
      ({ spot, severity }) => spot && !spot.pack && severity !== "note",
    );
    const state = JSON.stringify([
      paths,
      current,
      troubles.map(({ spot, severity }) => [spot?.path, severity]),
    ]);
    if (state === drawn) return;
    drawn = state;
    /** @param {string[]} some */
    const mark = (some) => problemMark(troubles.filter(({ spot }) => some.includes(spot?.path ?? "")));
    const focused = parent.contains(document.activeElement)
      ? document.activeElement?.getAttribute("data-key")
      : null;
    fill(top, isLone(studio) ? loneNote(studio) : makingKeys(studio));
    const groups = [...GROUPS, OTHERS].map((group, at) => {
      const own = paths.filter((path) => groupOf(path) === group);
      const summary = element(
        "summary",
        { "data-key": group.label },
        element("span", {}, group.label),
        mark(own),
      );
      const rows = own.map((path) => row(path, group.within, mark([path])));
      const open = unfolded.get(group.label) ?? (!at || paths.length <= FEW);
      const details = element("details", { open }, summary, element("ul", {}, rows));
      summary.addEventListener("click", () => unfolded.set(group.label, !details.open));
      return own.length > 0 && details;
    });
    fill(list, groups);
    const stops = allIn(list, "summary, .file");
    const entry = list.querySelector("details[open] [aria-current]") ?? stops[0];
    for (const stop of stops) stop.tabIndex = stop === entry ? 0 : -1;
    if (focused)
      (
        allIn(parent, "[data-key]").find(({ dataset }) => dataset.key === focused) ??
        allIn(list, "[tabindex='0']")[0]
      )?.focus();
  }

  /**
   * @param {string} path
   * @param {string | undefined} within
   * @param {HTMLElement | false} mark
   */
  function row(path, within, mark) {
    const name = element("span", {}, within && path.startsWith(within) ? path.slice(within.length) : path);
    if (Object.hasOwn(MEANINGS, path)) name.append(" ", element("small", {}, MEANINGS[path]));
    const isOpen = path === current;
    const attributes = {
      class: "file",
      title: path,
      "data-key": `/${path}`,
      "aria-current": isOpen && "true",
    };
    const more = {
      class: "quiet",
      "aria-label": `Rename, download or delete ${path}`,
      title: "Rename, download or delete",
      "data-key": "more",
    };
    return element(
      "li",
      {},
      button([name, mark], () => signals.tell("open", { path }), attributes),
      isOpen && button("⋯", () => fileMenu(studio, path).catch(complain), more),
    );
  }

  function drawLeftOut() {
    const reasons = project.keeper.leftOut;
    if (reasons.join() === omitted) return;
    omitted = reasons.join();
    const label = `${counted(reasons.length, "file")} cannot be opened`;
    fill(leftOut, omitted && folded(label, () => reasons.map((words) => message(words, { class: "soft" }))));
  }

  list.addEventListener("keydown", (event) => {
    const stops = allIn(list, "summary, details[open] .file");
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    const next =
      stops[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[event.key] ?? -1];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  signals.on(
    "opened",
    ({ path, pack }) => {
      current = pack ? "" : path;
      if (current) unfolded.set(groupOf(current).label, true);
      draw();
      list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    },
    closed,
  );
  project.signals.on(
    "changed",
    ({ paths, renamed }) => {
      draw();
      if (!paths.includes(current) || project.files.has(current)) return;
      const [first] = [...project.files.keys()].filter((path) => groupOf(path) === GROUPS[0]).sort();
      const path = renamed.get(current) ?? first ?? MANIFEST;
      // The other parts hear of the change first.
      queueMicrotask(() => signals.tell("open", { path }));
    },
    closed,
  );
  signals.on("checked", draw, closed);
  project.keeper.signals.on("state", drawLeftOut, closed);
  draw();
  drawLeftOut();
}

/** @param {string} path */
const groupOf = (path) => GROUPS.findLast(({ fits }) => fits.test(path)) ?? OTHERS;

/** @param {{severity: string}[]} troubles */
function problemMark(troubles) {
  const severity = troubles.some(({ severity }) => severity === "error") ? "error" : "warning";
  const attributes = {
    class: `count ${severity}`,
    role: "img",
    "aria-label": counted(troubles.length, "problem"),
  };
  return troubles.length > 0 && element("b", attributes, String(troubles.length));
}

/** @param {Studio} studio */
function makingKeys(studio) {
  const add = async () => addFiles(studio, await pickFiles({ multiple: true }));
  return [
    button("New file", () => newFile(studio).catch(complain), { "data-key": "new" }),
    button("Add a file", () => add().catch(complain), {
      "data-key": "add",
      title: "A picture, a spreadsheet or rules from your computer",
    }),
    button("Paste a table", () => importPasted(studio).catch(complain), {
      "data-key": "paste",
      title: "Make rules of a table or a list that you have copied",
    }),
    languageKey(studio),
  ];
}

/** @param {Studio} studio */
const loneNote = (studio) => [
  element(
    "p",
    { class: "soft" },
    "These rules have no pack.yaml. To add files or to publish, give them a folder of their own.",
  ),
  button("Copy into a folder", () => keepAsNewBot(studio).catch(complain), { "data-key": "copy" }),
  languageKey(studio),
];

/** @param {Studio} studio */
const languageKey = (studio) =>
  button("Add a language", () => addLanguage(studio).catch(complain), {
    "data-key": "language",
    title: "Translate what the bot says to players",
  });
