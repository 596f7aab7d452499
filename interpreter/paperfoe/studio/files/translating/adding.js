// Starting a translation, and bringing one up to date with the rules.

import { element, fill, message } from "play/dom.js";
import { choose, notify } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";

/** @import { Studio } from "../types.js" */

const USUAL =
  "ar ca cs da de el en es fi fr he hr hu it ja ko nb nl pl pt pt-BR ro ru sk sv tr uk zh-Hans zh-Hant";

/** @param {Studio} studio */
export async function addLanguage(studio) {
  const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
  const options = USUAL.split(" ")
    .map((code) => element("option", { value: code }, names.of(code)))
    .sort((one, other) => one.text.localeCompare(other.text, "en"));
  const menu = element("select", { autofocus: true, onchange: follow });
  const code = element("input", { autocomplete: "off", placeholder: "such as cy or de-CH" });
  const other = element("label", {}, "Its code", code);
  fill(menu, options, element("option", { value: "" }, "Another language…"));
  menu.value =
    options.find(({ value }) => value !== "en" && value === navigator.language.split("-")[0])?.value ?? "de";

  function follow() {
    other.hidden = Boolean(menu.value);
    code.required = !other.hidden;
  }

  follow();
  const about = message("Players can then choose it. What you leave untranslated stays in your own words.", {
    class: "soft",
  });
  if (!(await choose("Add a language", [element("label", {}, "Language", menu), other, about], ["Add it"])))
    return;
  const dismiss = notify("Gathering all that the bot says…");
  const path = await renew(studio, menu.value || code.value).finally(dismiss);
  studio.signals.tell("panel", "try");
  studio.signals.tell("open", { path });
}

/**
 * Gives the file's path. It rejects in words for the designer.
 * @param {Studio} studio
 * @param {string} language
 * @returns {Promise<string>}
 */
export async function renew(studio, language) {
  const { project, lanes, closed } = studio;
  const { files } = project;
  const { path, text } = await lanes.typing.ask("translating.renew", { language }).catch(explain);
  closed.throwIfAborted();
  if (files.get(path) !== project.files.get(path)) return renew(studio, language);
  project.change([[path, text]], { label: `${files.has(path) ? "Updated" : "Made"} ${path}` });
  return path;
}

/** @param {unknown} error @returns {never} */
function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const [{ message, hint, spot }] = error.troubles;
  throw new Error(
    spot ? `Mend \`${spot.path}\`, line ${spot.line}, first. ${message}` : `${message} ${hint ?? ""}`,
  );
}
