// A player's own add-ons, where the link can keep them: loading one from its zip, and removing it.

import { button, element, fill, message } from "./dom.js";
import { measured } from "./pictures.js";

/** @import { CheckedAddon, Import, LoadedAddon, Reply } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { AddonStore, Context, Link } from "./types.js" */

/** Bytes. The pack's own limit is lower, but Python can apply that only to what fits in memory. */
const LARGEST = 100_000_000;

/**
 * @param {Context} context
 * @param {Link} link
 * @param {"h2" | "h3"} heading
 */
export function addonsPart(context, { addons }, heading) {
  if (!addons) return null;
  const { tr } = context.speech;
  const list = element("div");
  const outcome = element("div", { class: "complaint", role: "alert" });
  const picker = element("input", { type: "file", accept: ".zip,application/zip", hidden: true });
  const redraw = async () => {
    const loaded = await addons.list();
    const rows = loaded.map((addon) =>
      row(
        addon,
        button(tr("Remove"), () => askToRemove(addon, addons, context, redraw)),
      ),
    );
    const hint = tr(
      "Has someone sent you a zip with more cards or rules for this bot? It is kept in this browser.",
    );
    fill(list, rows.length > 0 ? rows : element("p", { class: "hint" }, hint));
  };
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    fill(outcome, element("p", { class: "hint" }, tr("Checking {file}…", { file: file.name })));
    const refusals = await load(file, addons, context);
    picker.value = "";
    fill(outcome, ...refusals.map((words) => message(words)));
    outcome.scrollIntoView({ block: "nearest" });
    redraw();
  });
  redraw();
  const choose = button(tr("Load an add-on"), () => picker.click());
  return element(
    "div",
    { class: "addons" },
    element(heading, {}, tr("Add-ons")),
    list,
    choose,
    picker,
    outcome,
  );
}

/**
 * A designer may have taken an add-on out of the site, and then no zip of it can be had.
 * @param {Import} importing
 * @param {Reply} refusal
 * @param {Context} context
 */
export function offerWithout(importing, { problems }, { act, sheet, speech: { tr } }) {
  sheet.open(
    tr("An add-on is missing"),
    problems.map((problem) => message(problem.message)),
    button(tr("OK"), () => sheet.close(), { class: "go" }),
    button(tr("Play a copy without it"), () => act({ ...importing, anyway: true }), { class: "minor" }),
  );
}

/**
 * @param {LoadedAddon} addon
 * @param {HTMLElement} remove
 */
function row({ title, version, description }, remove) {
  const words = element("p", { dir: "auto" }, `${title} ${version}`, element("small", {}, description));
  return element("div", { class: "addon" }, words, remove);
}

/**
 * @param {File} file
 * @param {AddonStore} addons
 * @param {Context} context
 * @returns {Promise<string[]>} Why it was refused, if it was.
 */
async function load(file, addons, { act, consult, sheet, shown, speech }) {
  const { tr } = speech;
  /** @param {string} why */
  const refused = (why) => [tr("The add-on was not loaded, and nothing has changed. {why}", { why })];
  if (file.size > LARGEST) return refused(tr("It is far too large."));
  const zip = await base64Of(file).catch(() => null);
  if (zip === null) return refused(tr("It could not be read."));
  const { addon, problems } = await consult({ do: "check_addon", file: file.name, zip });
  if (!addon) return problems.map(({ message }) => message);
  const flaw = await flawInPictures(addon, speech);
  if (flaw) return refused(flaw);
  const { name, title, version, description } = addon;
  try {
    await addons.keep({ name, title, version, description, zip });
  } catch {
    return refused(tr("This browser will not store it."));
  }
  const before = shown();
  const { state = before } = await act({ do: "look" });
  const hasLanguage = JSON.stringify(state?.languages) !== JSON.stringify(before?.languages);
  const when =
    state?.at !== before?.at
      ? tr("This game has it, and so will every new one.")
      : hasLanguage
        ? tr("This game has its languages. Every new one will have all of it.")
        : tr("Every new game will have it. This one goes on as it began.");
  const close = button(tr("OK"), () => sheet.close(), { class: "go" });
  sheet.open(tr("{title} is loaded", { title }), element("p", {}, when), close);
  return [];
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {CheckedAddon} addon
 * @param {Speech} speech
 */
async function flawInPictures({ pictures, most_pixels }, { tr, isOriginal }) {
  const most = isOriginal ? most_pixels.toLocaleString("en") : most_pixels;
  for (const [path, address] of pictures) {
    const pixels = await measured(address, most_pixels);
    if (typeof pixels !== "number") return tr("Its picture `{path}` is damaged, or is no picture.", { path });
    if (pixels > most_pixels) return tr("Its picture `{path}` has more than {most} pixels.", { path, most });
  }
  return null;
}

/**
 * @param {LoadedAddon} addon
 * @param {AddonStore} addons
 * @param {Context} context
 * @param {() => void} redraw
 */
function askToRemove({ name, title }, addons, { act, refuse, sheet, speech: { tr, trIn } }, redraw) {
  const remove = async () => {
    try {
      await addons.remove(name);
    } catch {
      return refuse([tr("This browser will not change what it has stored.")]);
    }
    await act({ do: "look" });
    sheet.close();
    redraw();
  };
  sheet.open(
    tr("Remove {title}?", { title }),
    element("p", {}, tr("Games that use it wait under Earlier games until you load its zip again.")),
    element(
      "div",
      { class: "keys words" },
      button(trIn("an add-on", "Keep it"), () => sheet.close()),
      button(tr("Remove it"), remove),
    ),
  );
}
