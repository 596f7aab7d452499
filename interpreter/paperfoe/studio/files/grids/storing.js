// Puts new files among the bot's. None takes the place of another unless the designer says so.

import { message } from "play/dom.js";
import { unpacked } from "../keeping/content.js";
import { nameFault } from "../keeping/names.js";
import { choose, notify } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";

/** @import { FileContent } from "../declarations/messages.js" */
/** @import { Content } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */

const PICTURE = /\.(png|jpe?g|webp|svg)$/i;

/** On Windows, capitals make no difference. @type {(studio: Studio, path: string) => string | undefined} */
const existing = ({ project }, path) =>
  [...project.files.keys()].find((each) => each.toLowerCase() === path.toLowerCase());

/** With a number, if that is taken. @type {(studio: Studio, path: string) => string} */
export function freePath(studio, path) {
  let free = path;
  for (let number = 2; existing(studio, free); number++) free = path.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return free;
}

/** Where the bot has a file of this name, if it has just one. @type {(studio: Studio, name: string) => string | undefined} */
export function namesake(studio, name) {
  const inside = [...studio.project.files.keys()].filter((path) =>
    path.toLowerCase().endsWith(`/${name.toLowerCase()}`),
  );
  return existing(studio, name) ?? (inside.length === 1 && !name.endsWith(".rules") ? inside[0] : undefined);
}

/**
 * @param {Studio} studio
 * @param {string} wanted
 * @param {Content} content
 * @param {string} label For the history.
 * @returns {Promise<string | null>} Where it went, unless it was cancelled.
 */
export async function store(studio, wanted, content, label) {
  const taken = existing(studio, wanted);
  const fault = !taken && nameFault(wanted, studio.project.files.keys());
  if (fault) {
    notify(`\`${wanted}\` was not added. ${fault}`, { isBad: true });
    return null;
  }
  let path = taken ?? wanted;
  if (taken && String(studio.project.files.get(taken)) !== String(content)) {
    const words = `This bot has a \`${taken}\` already. If you replace it, the old one stays in History.`;
    const answer = await choose("Replace the file?", message(words), ["Keep both", "Replace it"]);
    if (!answer) return null;
    if (answer === "Keep both") path = freePath(studio, path);
  }
  if (studio.closed.aborted) return null;
  studio.project.change([[path, content]], { label });
  return path;
}

/**
 * @param {Studio} studio
 * @param {Record<string, FileContent>} files By name.
 * @returns {Promise<string[]>} Where they went.
 */
export async function addAsTheyAre(studio, files) {
  const added = [];
  for (const [name, content] of Object.entries(files)) {
    const arrived = await studio.lanes.typing.ask("importing.as_file", { name, content }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      notify(`${error.message} It was not added.`, { isBad: true });
    });
    if (!arrived) continue;
    const wanted = namesake(studio, name) ?? (PICTURE.test(name) ? `img/${name}` : name);
    const path = await store(studio, wanted, unpacked(arrived.content), `Added ${name}`);
    if (path) added.push(path);
    for (const note of arrived.notes) notify(note.message);
  }
  if (added.length) {
    notify(
      added.length > 3
        ? `Added ${added.length} files.`
        : `Added ${added.map((path) => `\`${path}\``).join(", ")}.`,
    );
    studio.signals.tell("open", { path: added[0] });
  }
  return added;
}
