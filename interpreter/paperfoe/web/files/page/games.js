// The games that a site has stored besides the present one.

import { button, element, folded } from "./dom.js";
import { closeSheet, openSheet } from "./sheet.js";

/**
 * @typedef {object} StoredGame
 * @property {string} save
 * @property {number} [when] When it was put aside or last played, if that is known.
 * @property {string} [from] The bot and the address that stored it, if they are not this one.
 * @property {() => Promise<unknown>} resume
 * @property {() => Promise<unknown>} [remove]
 */

/** @param {Pick<StoredGame, "save" | "when">} game */
export function described({ save, when }) {
  const time = when && new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [progress(save), time].filter(Boolean).join(", ");
}

/** @param {string} save */
function progress(save) {
  try {
    const { number } = JSON.parse(save).turns.at(-1);
    return number ? `Turn ${number}` : "Setting up";
  } catch {
    return "Damaged";
  }
}

/**
 * @param {{earlier: StoredGame[], elsewhere: StoredGame[]}} games
 * @param {string} pack
 * @param {() => void} redraw
 */
export function storedGames({ earlier, elsewhere }, pack, redraw) {
  /** @param {StoredGame} game */
  const row = (game) =>
    element(
      "div",
      { class: "earlier-game" },
      element("p", {}, described(game)),
      game.from && element("p", { class: "hint" }, game.from),
      button("Resume", game.resume),
      button("Export", () => download(game.save, `${pack}-earlier.json`)),
      game.remove && button("Delete", () => askToDelete(game, redraw)),
    );
  const hint = "They may be another bot's. Resume plays a copy, and leaves the game where it is.";
  const others = () => [element("p", { class: "hint" }, hint), elsewhere.map(row)];
  return [
    earlier.length > 0 && [element("h3", {}, "Earlier games"), earlier.map(row)],
    elsewhere.length > 0 && folded("Games from other addresses or names", others, { class: "group" }),
  ];
}

/**
 * @param {StoredGame} game
 * @param {() => void} redraw
 */
function askToDelete(game, redraw) {
  const remove = async () => {
    await game.remove();
    closeSheet();
    redraw();
  };
  openSheet(
    "Delete this game?",
    element("p", {}, `${described(game)}. It cannot be brought back.`),
    element("div", { class: "keys words" }, button("Keep it", closeSheet), button("Delete it", remove)),
  );
}

/**
 * @param {string} text
 * @param {string} name
 */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
