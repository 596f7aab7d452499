// What a file or pasted text would be as rules, shown before anything is added.

import { button, counted, element, fill, message } from "play/dom.js";
import { nameFault } from "../keeping/names.js";
import { choose, notify } from "../shell/dialogs.js";
import { wasCalledOff } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { addAsTheyAre, freePath, namesake, store } from "./storing.js";

/** @import { ImportNote, Preview } from "../declarations/importing.js" */
/** @import { FileContent } from "../declarations/messages.js" */
/** @import { Studio } from "../types.js" */
/** @typedef {Preview["making"] | "file"} Way */
/** @typedef {{text: string, asItIs: () => void}} Paste One that was meant for the open file. */

const MOST_LINES = 300;
const MOST_NOTES = 50;
const PAUSE = 300;
/** @type {[Way, string, string][]} */
const WAYS = [
  ["tables", "Tables", "to roll on, or to look things up in"],
  ["cards", "A deck", "with a card for each row"],
  ["file", "A file of the bot", "kept as it is, so that you can go on changing it in a spreadsheet"],
];

/**
 * @param {Studio} studio
 * @param {Paste} [paste]
 */
export const importPasted = (studio, paste) => offerImport(studio, null, paste);

/**
 * Files are imported together, since a row in one may call for a table in another.
 * @param {Studio} studio
 * @param {Record<string, FileContent> | null} files With none, there is a box to paste in.
 * @param {Paste} [paste]
 */
export async function offerImport(studio, files, paste) {
  const names = files ? Object.keys(files) : [];
  const stem = (names[0] ?? "new-table")
    .replace(/\.[^.]*$/, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  const pasted = element("textarea", {
    rows: 5,
    required: true,
    autofocus: true,
    wrap: "off",
    spellcheck: "false",
    placeholder: "d6 Weather\n1-3 Clear\n4-5 Rain\n6 Fog",
  });
  pasted.value = paste?.text ?? "";
  const name = element("input", {
    value: freePath(studio, `${stem.toLowerCase() || "imported"}.rules`),
    required: true,
    oninput: () => name.setCustomValidity(nameFault(path(), [])),
  });
  const naming = element(
    "label",
    {},
    files ? "Name of the new rule file" : "Name of the table or deck, and of its file",
    name,
  );
  const shown = element("div", { class: "stack shown" });
  const ways = WAYS.slice(0, files ? 3 : 2).map(([value, label, more]) => {
    const radio = element("input", { type: "radio", name: "way", value, onchange: () => pick(value) });
    return {
      value,
      radio,
      label: element("label", {}, radio, element("span", {}, element("b", {}, label), ` ${more}`)),
    };
  });
  /** A sheet that the bot has already is most likely a newer copy. @type {Way | null} */
  let way = names.length && names.every((each) => namesake(studio, each)) ? "file" : null;
  /** @type {Preview | null} */
  let preview = null;
  let asking = new AbortController();
  const path = () => name.value.trim().replace(/(\.rules)?$/i, ".rules");

  /** @param {Way} picked */
  function pick(picked) {
    way = picked;
    show();
  }

  function pasteAsItIs() {
    body.closest("dialog")?.close();
    paste?.asItIs();
  }

  /** The dialog cannot be accepted while this has words. @param {string} words */
  const hold = (words) => ways[0].radio.setCustomValidity(words);

  async function show(pause = 0) {
    asking.abort();
    asking = new AbortController();
    const skip = asking.signal;
    naming.hidden = name.disabled = way === "file";
    for (const each of ways) each.radio.checked = each.value === (way ?? preview?.making ?? "tables");
    hold(way === "file" ? "" : "It is still being read.");
    if (way === "file") return fill(shown, message(howToUse(names[0]), { class: "soft" }));
    if (!files && !pasted.value.trim()) return fill(shown);
    fill(shown, element("progress", { "aria-label": "Reading" }));
    await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const given = {
        files: files ?? { [path().replace(/^.*\/|\..*/g, "") || "table"]: { text: pasted.value } },
        making: way,
        path: path(),
      };
      const found = await studio.lanes.typing.ask("importing.preview", given, { skip });
      if (skip.aborted) return;
      preview = found;
      for (const each of ways) each.radio.checked = each.value === found.making;
      hold(found.rules ? "" : "Nothing could be made of it in this way.");
      fill(shown, previewOf(found));
    } catch (error) {
      if (!wasCalledOff(error) && !skip.aborted) fill(shown, failure(studio, error));
    }
  }

  // A pasted table with no title is named after its file.
  for (const field of files ? [] : [pasted, name]) field.addEventListener("input", () => show(PAUSE));
  const body = element(
    "div",
    { class: "importing wide stack" },
    !files && element("label", {}, "Paste a table or a list here", pasted),
    element(
      "fieldset",
      {},
      element("legend", {}, "What should it become?"),
      ways.map(({ label }) => label),
    ),
    shown,
    naming,
    paste && element("p", {}, button("Paste it into the text as it is", pasteAsItIs, { class: "link" })),
  );
  show();
  const title = files
    ? `Bring in ${names.length > 2 ? `${names.length} files` : names.join(" and ")}`
    : "Bring in pasted text";
  const answer = await choose(title, body, ["Add to the bot"]);
  asking.abort();
  if (answer && files && way === "file") await addAsTheyAre(studio, files);
  else if (answer && preview) await addRules(studio, path(), preview, names.join(", ") || "pasted text");
}

/** @type {(studio: Studio, wanted: string, preview: Preview, from: string) => Promise<void>} */
async function addRules(studio, wanted, preview, from) {
  const path = await store(studio, wanted, preview.rules, `Imported ${from}`);
  if (!path) return;
  notify(`Added ${summaryOf(preview)} in \`${path}\`.`);
  studio.signals.tell("open", { path });
}

/** @param {string} name */
const howToUse = (name) =>
  /\.([ct]sv|xlsx|txt)$/i.test(name)
    ? `Rules can take their rows from it, as in \`table weather from "${name}"\` or \`cards in orders from "${name}"\`.`
    : "It is added to the bot's files, and no rules are made of it.";

/** @param {Preview} preview */
const summaryOf = ({ names, making }) => counted(names.length, making === "cards" ? "deck" : "table");

/** @param {Preview} preview */
function previewOf(preview) {
  const { rules, notes } = preview;
  const lines = rules.trimEnd().split("\n");
  /** @type {(all: unknown[], most: number, noun: string) => string} */
  const rest = (all, most, noun) =>
    all.length > most ? `\n… and ${counted(all.length - most, `more ${noun}`)}` : "";
  const scrolls = { tabindex: 0, role: "group" };
  return [
    rules && element("h3", {}, `This makes ${summaryOf(preview)}`),
    rules &&
      element(
        "pre",
        { ...scrolls, "aria-label": "The new rules" },
        lines.slice(0, MOST_LINES).join("\n"),
        rest(lines, MOST_LINES, "line"),
      ),
    notes.length > 0 &&
      element(
        "div",
        { ...scrolls, class: "notes", "aria-label": "Notes" },
        element("ul", { class: "troubles" }, notes.slice(0, MOST_NOTES).map(noteItem)),
        rest(notes, MOST_NOTES, "note"),
      ),
  ];
}

/** @param {ImportNote} note */
function noteItem({ severity, message: words, hint, where }) {
  const more = [where && `${where}.`, hint].filter(Boolean).join(" ");
  return element("li", { class: severity }, message(words), more && message(more, { class: "soft" }));
}
