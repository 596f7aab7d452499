// A server may come back on another port, where the browser holds none of this page's unsaved edits.
// So they travel in the link. Anyone can write a link, so the page that gets them asks before it takes them.

import { element, message } from "play/dom.js";
import { askForWords, choose, notify } from "../shell/dialogs.js";
import { sideBySide } from "./comparing.js";
import { editsIn, written } from "./journal.js";
import { nameFault } from "./names.js";
import { versionOf } from "./versions.js";

/** @import { Project } from "./project.js" */

/** Chromium refuses a longer link. */
const LONGEST_LINK = 2_000_000;

/** @param {Project} project */
export async function carryToNewLink({ keeper, place, folder }) {
  const typed = await askForWords(
    "Go on at a new link",
    "The link that paperfoe printed this time",
    "Go there",
    {
      fault: (typed) =>
        originOf(typed) ? "" : `It should look like ${location.origin}/, with another number.`,
    },
  );
  if (!typed) return;
  const carried = new URLSearchParams({
    bot: folder,
    shelf: place.identity,
    unsaved: written(keeper.unsaved),
  });
  const link = `${originOf(typed)}/#${carried}`;
  if (link.length > LONGEST_LINK)
    throw new Error("These changes are too large for a link. Download a copy instead.");
  open(link, "_blank", "noopener");
}

/** Only another port of this computer. @param {string} typed */
function originOf(typed) {
  const port = typed.match(/^(?:http:\/\/)?(?:127\.0\.0\.1|localhost):(\d{1,5})(?:\/|$)/)?.[1];
  return port && `http://${location.hostname}:${port}`;
}

/** @param {Project} project */
export async function receiveCarried({ keeper, place, folder }) {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!place.path || !given.has("unsaved")) return;
  history.replaceState(null, "", `#${new URLSearchParams({ bot: folder })}`);
  const edits = given.get("shelf") === place.identity && editsIn(given.get("unsaved") ?? "");
  if (!edits || edits.some(({ path }) => !keeper.held.has(path) && nameFault(path, [])))
    throw new Error(
      "The changes in that link are damaged, or are for another folder. Nothing has been changed.",
    );
  if (!edits.length) return;
  const closing = new AbortController();
  const shown = edits.map(({ path, now }) => [
    element("h3", {}, path),
    sideBySide(
      path,
      { label: "In the folder", version: keeper.held.get(path) ?? null },
      { label: "From the link", version: now && versionOf(path, now) },
      closing.signal,
    ),
  ]);
  const words = message(
    "This link holds changes that were not saved when paperfoe stopped. Take them only if they are yours.",
  );
  const choice = await choose("Bring in these changes?", [words, shown], ["Bring them in"]);
  closing.abort();
  if (!choice) return;
  if (await keeper.adopt(edits)) notify("Your changes are here now. You can close the old tab.");
  else throw new Error("The changes could not be brought in. They are still in the old tab.");
}
