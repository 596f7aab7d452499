// Taking a bot off the shelf.

import { button, element, message } from "play/dom.js";
import { choose, complain, notify } from "../shell/dialogs.js";
import { downloadZip } from "./zip.js";

/** @import { Shelf, ShelvedBot } from "./types.js" */

/**
 * It asks first. Resolves to whether the bot was removed.
 * @param {Shelf} shelf
 * @param {Pick<ShelvedBot, "folder" | "title">} bot
 */
export async function removeBot(shelf, { folder, title }) {
  const copy = async () => downloadZip(folder, (await shelf.look(folder, new Map(), false)).changes);
  const warning = (await shelf.place()).path
    ? message("Nothing is destroyed. Its files are moved into the hidden folder `.paperfoe/removed`.")
    : [
        message("Its files and its history will be deleted from this browser. That cannot be undone."),
        element(
          "div",
          {},
          button("Download a copy first", () => copy().catch(complain)),
        ),
      ];
  if (!(await choose(`Remove “${title}”?`, warning, ["Remove"]))) return false;
  const place = await shelf.remove(folder);
  if (place) notify(`“${title}” is now in \`${place}\`.`);
  return true;
}
