// The games that are kept besides the present one.

import { button, element, folded } from "./dom.js";

/** @import { Speech } from "./speech.js" */
/** @import { Child, Context, Progress, StoredGame, StoredGames } from "./types.js" */

/** On the start screen, the others are folded away. */
const LATEST = 3;

/** @type {(game: Progress, speech: Speech) => string} */
const howFar = ({ turn, result }, { tr }) =>
  [
    turn === undefined ? tr("Damaged") : turn ? tr("Turn {number}", { number: turn }) : tr("Setting up"),
    result,
  ]
    .filter(Boolean)
    .join(": ");

/** @type {(game: Progress & {when?: number}, speech: Speech) => string} */
export const described = (game, speech) =>
  [howFar(game, speech), game.when && speech.time(game.when)].filter(Boolean).join(", ");

/**
 * @param {string} save
 * @returns {Progress}
 */
export function progressOf(save) {
  try {
    /** @type {{turns: {number: number}[], now: {finished: string | null} | null}} */
    const { turns, now } = JSON.parse(save);
    return { turn: turns.at(-1)?.number, result: now?.finished };
  } catch {
    return {};
  }
}

/**
 * @param {StoredGames} games
 * @param {string} pack
 * @param {Context} context
 * @param {() => void} redraw
 */
export function storedGames({ earlier, elsewhere }, pack, context, redraw) {
  const { tr } = context.speech;
  /** @param {StoredGame} game */
  const managed = (game) => {
    const { save } = game;
    const exporting = save && button(tr("Export"), () => download(save, `${pack}-earlier.json`));
    return row(
      game,
      context,
      exporting,
      game.remove && button(tr("Delete"), () => askToDelete(game, context, redraw)),
    );
  };
  const hint = tr("They may be another bot's. Resume plays a copy, and leaves the game where it is.");
  const others = () => [element("p", { class: "hint" }, hint), elsewhere.map(managed)];
  return [
    earlier.length > 0 && [element("h3", {}, tr("Earlier games")), earlier.map(managed)],
    elsewhere.length > 0 && folded(tr("Games from other addresses or names"), others, { class: "group" }),
  ];
}

/** For the start screen. @type {(earlier: StoredGame[], context: Context) => Child} */
export function gamesToResume(earlier, context) {
  const { tr, trCount } = context.speech;
  const [latest, older] = [earlier.slice(0, LATEST), earlier.slice(LATEST)];
  return [
    latest.length > 0 && [element("h2", {}, tr("Earlier games")), latest.map((game) => row(game, context))],
    older.length > 0 &&
      folded(
        trCount("{count} more", "{count} more", older.length),
        () => older.map((game) => row(game, context)),
        { class: "group" },
      ),
  ];
}

/**
 * @param {StoredGame} game
 * @param {Context} context
 * @param {Child[]} buttons
 */
function row(game, { consult, speech }, ...buttons) {
  const { tr } = speech;
  const words = element("span", { dir: "auto" }, howFar(game, speech));
  // A save holds the designer's words, which only Python can tell in another language.
  if (game.result && game.save && !speech.isOriginal)
    consult({ do: "result", save: game.save }).then(({ result }) => {
      if (result) [game.result, words.textContent] = [result, howFar({ ...game, result }, speech)];
    });
  return element(
    "div",
    { class: "earlier-game" },
    element("p", {}, words, element("small", {}, game.when ? speech.time(game.when) : "")),
    game.from && element("p", { class: "hint" }, game.from),
    button(tr("Resume"), game.resume),
    buttons,
  );
}

/**
 * @param {StoredGame} game
 * @param {Context} context
 * @param {() => void} redraw
 */
function askToDelete(game, { sheet, speech }, redraw) {
  const { tr, trIn } = speech;
  const remove = async () => {
    await game.remove?.();
    sheet.close();
    redraw();
  };
  sheet.open(
    tr("Delete this game?"),
    element("p", {}, tr("{game}. It cannot be brought back.", { game: described(game, speech) })),
    element(
      "div",
      { class: "keys words" },
      button(trIn("a game", "Keep it"), () => sheet.close()),
      button(tr("Delete it"), remove),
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
