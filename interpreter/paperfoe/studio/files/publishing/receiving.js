// A bot from a zip or a link, on its way to the shelf. Nothing that is there is ever replaced.

import { element } from "play/dom.js";
import { base64Of, unpackedFiles } from "../keeping/content.js";
import { choose, notify } from "../shell/dialogs.js";

/** @import { Arrival } from "../declarations/receiving.js" */
/** @import { Shelf, ShelvedBot } from "../keeping/types.js" */
/** @import { Form, Lanes } from "../types.js" */

/** Python has the true limit. This keeps a film that was picked by mistake from filling the memory first. */
const LARGEST_ZIP = 200e6;

/**
 * Rejects in words for the designer.
 * @param {Form} form
 * @param {Lanes} lanes
 * @param {File} file
 * @returns {Promise<string | null>} The bot's folder, unless the designer has cancelled.
 */
export async function openZip(form, lanes, file) {
  if (file.size > LARGEST_ZIP) throw new Error(`\`${file.name}\` is far too large to be a bot.`);
  const done = notify(`Opening \`${file.name}\`…`);
  const base64 = base64Of(new Uint8Array(await file.arrayBuffer()));
  const bots = await lanes.typing.ask("receiving.from_zip", { name: file.name, base64 }).finally(done);
  const bot = await pickOne(bots);
  if (!bot) return null;
  const twin = await twinOf(form.shelf, bot);
  return twin ? askAboutTwin(form.shelf, bot, bots, twin) : shelve(form.shelf, bot, bots);
}

/**
 * Like `openZip`, but it always asks first, since anyone can lead a browser to a link.
 * @param {Form} form
 * @param {Arrival[]} bots
 */
export async function offerLinked({ shelf }, bots) {
  const [bot] = bots;
  const twin = await twinOf(shelf, bot);
  if (twin) return askAboutTwin(shelf, bot, bots, twin);
  const words = element("p", {}, "This link holds ", titleOf(bot), ". You get a copy of your own to change.");
  return (await choose("Add this bot to yours?", words, ["Add it"])) && shelve(shelf, bot, bots);
}

/** Those that another needs come along with it, so they are not offered. @param {Arrival[]} bots */
async function pickOne(bots) {
  const unneeded = bots.filter(({ name }) => !bots.some(({ needs }) => needs.includes(name)));
  if (bots.length === 1 || unneeded.length === 1) return unneeded[0] ?? bots[0];
  const menu = element(
    "select",
    {},
    bots.map(({ title, name }) => element("option", {}, title === name ? name : `${title} (${name})`)),
  );
  const field = element("label", {}, "Which do you want to open?", menu);
  return (await choose(`This zip holds ${bots.length} bots`, field, ["Open it"])) && bots[menu.selectedIndex];
}

/**
 * @param {Shelf} shelf
 * @param {Arrival} bot
 * @param {Arrival[]} bots
 * @param {ShelvedBot} twin
 */
async function askAboutTwin(shelf, bot, bots, twin) {
  const words = [titleOf(bot), " has the same name as one of your bots. Yours stays as it is."];
  const answer = await choose(`You already have “${bot.name}”`, element("p", {}, words), [
    "Keep both",
    "Open the one I have",
  ]);
  return answer && (answer === "Keep both" ? shelve(shelf, bot, bots) : twin.folder);
}

/**
 * With those that it needs, unless the designer has them.
 * @param {Shelf} shelf
 * @param {Arrival} bot
 * @param {Arrival[]} bots
 */
async function shelve(shelf, bot, bots) {
  const wanted = new Set([bot]);
  for (const { needs } of wanted) for (const each of bots) if (needs.includes(each.name)) wanted.add(each);
  for (const each of wanted)
    if (each !== bot && !(await twinOf(shelf, each)))
      await shelf.create(each.name, unpackedFiles(each.files));
  return shelf.create(bot.name, unpackedFiles(bot.files));
}

/**
 * @param {Shelf} shelf
 * @param {Arrival} bot
 */
async function twinOf(shelf, { name }) {
  const shelved = await shelf.list();
  const twins = shelved.filter((bot) => bot.name === name);
  return twins.find(({ folder }) => folder === name) ?? twins[0];
}

/** @param {Arrival} bot */
const titleOf = ({ title }) => element("b", { dir: "auto" }, title.slice(0, 200));
