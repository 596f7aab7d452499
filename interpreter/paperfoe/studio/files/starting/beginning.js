// The ways to a new bot. Each ends by opening it, unless the designer cancels.

import { element } from "play/dom.js";
import { packedFiles, unpackedFiles } from "../keeping/content.js";
import { askForWords, choose } from "../shell/dialogs.js";

/** @import { NewBot } from "../declarations/starting.js" */
/** @import { Form, Lanes } from "../types.js" */
/** @import { Template } from "./templates.js" */

/** @typedef {{form: Form, lanes: Lanes}} Start */
/** @typedef {{label: string, about?: string}} Offer */

/**
 * @param {Start} start
 * @param {Template} template
 */
export async function fromTemplate(start, template) {
  const title = await askForTitle(`A new bot: ${template.label.toLowerCase()}`, template.title);
  if (title) openBot(await shelvedTemplate(start, template.name, title));
}

/**
 * @param {Start} start
 * @param {Template["name"]} template
 * @param {string} title
 */
export function shelvedTemplate(start, template, title) {
  return shelved(start, (taken) =>
    start.lanes.typing.ask("starting.from_template", { title, taken, template }),
  );
}

/** @param {Start} start */
export async function startTutorial(start) {
  location.assign(`${addressOf(await shelvedTemplate(start, "blank", "The troll"))}&manual=tutorial.md`);
}

/** @param {Start} start */
export async function asCopy(start) {
  const bots = await start.lanes.typing.ask("starting.built_ins", {});
  const offers = bots.map(({ name, title, description }) => ({ name, label: title, about: description }));
  const picked = await pick("Copy which bot?", offers);
  const title = picked && (await askForTitle("Your own copy", picked.label));
  if (!picked || !title) return;
  const given = { title, original: picked.name };
  openBot(await shelved(start, (taken) => start.lanes.typing.ask("starting.as_copy", { ...given, taken })));
}

/** @param {Start} start */
export async function asAddon(start) {
  const { shelf } = start.form;
  const [own, builtIn] = await Promise.all([shelf.list(), start.lanes.typing.ask("starting.built_ins", {})]);
  const picked = await pick("Write cards for which bot?", [
    ...own.map(({ folder, title }) => ({
      label: title,
      about: "One of your bots.",
      host: async () => packedFiles(await shelf.read(folder)),
    })),
    ...builtIn
      .filter(({ host }) => !host)
      .map(({ name, title, description }) => ({ label: title, about: description, host: async () => name })),
  ]);
  if (!picked) return;
  const host = await picked.host();
  const title = await askForTitle("Your add-on", "My cards");
  if (!title) return;
  openBot(
    await shelved(start, (taken) => start.lanes.typing.ask("starting.as_addon", { title, taken, host })),
  );
}

/** @param {string} folder */
export const addressOf = (folder) => `#${new URLSearchParams({ bot: folder })}`;

/** @param {string} folder */
export const openBot = (folder) => location.assign(addressOf(folder));

/**
 * @param {Start} start
 * @param {(taken: string[]) => Promise<NewBot>} make
 */
async function shelved({ form: { shelf } }, make) {
  const { name, files } = await make((await shelf.list()).flatMap(({ folder, name }) => [folder, name]));
  return shelf.create(name, unpackedFiles(files));
}

/**
 * @param {string} heading
 * @param {string} value
 */
const askForTitle = (heading, value) =>
  askForWords(heading, "What is it called? You can change this later.", "Start", { value });

/**
 * @template {Offer} Offered
 * @param {string} question
 * @param {Offered[]} offers
 */
async function pick(question, offers) {
  const radios = offers.map((_, at) =>
    element("input", { type: "radio", name: "offer", checked: !at, autofocus: !at }),
  );
  const labels = offers.map(({ label, about }, at) =>
    element("label", {}, radios[at], element("strong", {}, label), element("span", { class: "soft" }, about)),
  );
  const list = element(
    "div",
    { class: "starting-points", role: "radiogroup", "aria-label": question },
    labels,
  );
  return (await choose(question, list, ["Next"])) && offers[radios.findIndex(({ checked }) => checked)];
}
