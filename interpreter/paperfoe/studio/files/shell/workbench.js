// An open bot: its files, the text, and the panels beside it.

import { button, element, fill } from "play/dom.js";
import { valueIn } from "../keeping/shelf.js";
import { mountTour } from "../starting/tour.js";
import { keepNoticesOff } from "./dialogs.js";
import { divider } from "./divider.js";
import { manualPane } from "./manual-pane.js";
import { PANELS, PLACES } from "./parts.js";
import { mountTabs } from "./tabs.js";

/** @import { Studio } from "../types.js" */

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountWorkbench(parent, studio) {
  const { project, signals, closed } = studio;
  const places = {
    kept: element("div", { id: "kept" }),
    tour: element("section", { id: "tour", "aria-label": "The tour", hidden: true }),
    files: element("nav", { id: "files", "aria-label": "Files" }),
    text: element("section", { id: "text", "aria-label": "The open file" }),
    grid: element("section", { id: "grid", "aria-label": "Grid", hidden: true }),
    words: element("section", { id: "words", "aria-label": "Translation", hidden: true }),
    problems: element("section", { id: "problems", "aria-label": "Problems" }),
  };
  const filesKey = button("Files", () => showFiles(filesKey.ariaExpanded !== "true"), {
    id: "files-key",
    "aria-controls": "files",
    "aria-expanded": "false",
  });
  /** On a narrow screen they are in a drawer. @param {boolean} isShown */
  const showFiles = (isShown) => filesKey.setAttribute("aria-expanded", String(isShown));
  const home = !project.place.only && element("a", { href: "#", class: "home" }, "All bots");
  const manual = manualPane(studio);
  const top = element("header", {}, filesKey, home, heading(studio), places.kept, manual.key);
  const middle = element("main", {}, places.words, places.text, places.grid, places.problems);
  const side = element("aside", { id: "side", "aria-label": "Tools" });
  const workbench = element(
    "div",
    { id: "workbench" },
    top,
    places.tour,
    places.files,
    middle,
    side,
    manual.pane,
  );
  side.append(divider(workbench));
  fill(parent, workbench);
  keepNoticesOff(places.problems);

  signals.on("open", () => showFiles(false), closed); // First, so that the text sees where that leaves the focus.
  for (const [name, place] of Object.entries(places)) PLACES[name]?.(place, studio);
  const tabs = PANELS.map(({ name, label, mount }) => ({
    name,
    label,
    fill: (/** @type {HTMLElement} */ panel) => mount(panel, studio),
  }));
  const show = mountTabs(side, "Tools", tabs, (name) => signals.tell("panel", name));
  signals.on("panel", show, closed);
  signals.tell("open", { path: firstFile([...project.files.keys()]) });
  mountTour(places.tour, studio);
}

/** The bot's title, which also names the browser's tab. @param {Studio} studio */
function heading({ project, closed }) {
  const made = element("h1", { dir: "auto" });
  const renew = () => {
    made.textContent = valueIn(project.text("pack.yaml") ?? "", "title") || project.folder;
    document.title = `${made.textContent} · paperfoe studio`;
  };
  project.signals.on("changed", renew, closed);
  renew();
  return made;
}

/** @param {string[]} paths */
function firstFile(paths) {
  const rules = paths.filter((path) => path.endsWith(".rules") && !/examples|\//.test(path)).sort();
  return rules.find((path) => /^(bot|turn)\./.test(path)) ?? rules[0] ?? "pack.yaml";
}
