// The games that a site has stored besides the present one.

import { button, element, folded } from "./dom.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { StoredGame, StoredGames } from "./types.js" */

/** @param {Pick<StoredGame, "save" | "when">} game */
export function described({ save, when }) {
  const time = when && new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [progress(save), time].filter(Boolean).join(", ");
}

/** @param {string} save */
function progress(save) {
  try {
    /** @type {{number: number}} */
    const { number } = JSON.parse(save).turns.at(-1);
    return number ? `Turn ${number}` : "Setting up";
  } catch {
    return "Damaged";
  }
}

/**
 * @param {StoredGames} games
 * @param {string} pack
 * @param {Sheet} sheet
 * @param {() => void} redraw
 */
export function storedGames({ earlier, elsewhere }, pack, sheet, redraw) {
  /** @param {StoredGame} game */
  const row = (game) =>
    element(
      "div",
      { class: "earlier-game" },
      element("p", {}, described(game)),
      game.from && element("p", { class: "hint" }, game.from),
      button("Resume", game.resume),
      button("Export", () => download(game.save, `${pack}-earlier.json`)),
      game.remove && button("Delete", () => askToDelete(game, sheet, redraw)),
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
 * @param {Sheet} sheet
 * @param {() => void} redraw
 */
function askToDelete(game, sheet, redraw) {
  const remove = async () => {
    await game.remove?.();
    sheet.close();
    redraw();
  };
  sheet.open(
    "Delete this game?",
    element("p", {}, `${described(game)}. It cannot be brought back.`),
    element(
      "div",
      { class: "keys words" },
      button("Keep it", () => sheet.close()),
      button("Delete it", remove),
    ),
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
