// What came of many games, and a look into one that failed.

import { button, element } from "play/dom.js";
import { showWork, troubleItem } from "../shell/work.js";
import {
  barList,
  chartFold,
  firstFew,
  fold,
  gameList,
  many,
  namedList,
  part,
  reasonList,
  sentence,
} from "./pieces.js";

/** @import { FailedGames, GameTold, Games, Simulated } from "../declarations/knowing.js" */
/** @import { Studio } from "../types.js" */
/** @import { Gist } from "./question.js" */

const FAILURES_IN_SIGHT = 3;
const NEVER = "Never came up";
export const UNCERTAINTY =
  "Luck makes each share a little uncertain. The true one lies in its likely range 95 times in 100. Four times as many games make that range half as wide.";

/**
 * @param {Studio} studio
 * @param {Games} asked
 * @param {Simulated} found
 */
export function gamesDrawn(studio, asked, { games, sentences, outcomes, charts, failed, idle, fired }) {
  const [top] = outcomes.bars;
  const body = [
    sentence(sentences.join(" ")),
    part("How the games ended", barList(outcomes.bars), sentence(UNCERTAINTY, "soft small")),
    failures(studio, asked, failed),
    idle
      .filter(({ title }) => title === NEVER)
      .map(({ title, parts }) =>
        part(
          title,
          sentence("No game used these. Each is rare, or cannot happen.", "soft"),
          firstFew(parts, (some) => namedList(studio, some)),
        ),
      ),
    element(
      "div",
      {},
      charts.map(chartFold),
      idle
        .filter(({ title }) => title !== NEVER)
        .map(({ title, parts }) => fold(`${title} (${parts.length})`, () => namedList(studio, parts))),
      fired.length > 0 &&
        fold(`Rules, rows and cards that were used (${fired.length})`, () => namedList(studio, fired)),
    ),
  ];
  return {
    gist: gistOfFailures(failed) ?? { words: `${top.figure} of ${many(games, "game")}: ${top.label}` },
    body,
  };
}

/**
 * @param {FailedGames[]} failed
 * @returns {Gist | null}
 */
export function gistOfFailures(failed) {
  const games = failed.reduce((sum, each) => sum + each.games, 0);
  return games ? { words: `${many(games, "game")} failed`, tone: "bad" } : null;
}

/**
 * @param {Studio} studio
 * @param {Games} asked
 * @param {FailedGames[]} failed
 */
export function failures(studio, asked, failed) {
  /** @param {FailedGames} each */
  const item = ({ trouble, games, seed, vary }) => {
    const game = element("div", { class: "stack", tabindex: "-1" });
    const watch = () => {
      game.focus({ preventScroll: true });
      key.remove();
      showWork(game, studio, "Playing that game again…", async (options) =>
        told(studio, await studio.lanes.working.ask("knowing.one_game", { asked, seed, vary }, options)),
      );
    };
    const key = button(games > 1 ? "Look into the first of them" : "Look into it", watch);
    const howMany = sentence(`${many(games, "game")} stopped here${vary ? `, with ${vary}` : ""}.`);
    return troubleItem(studio, trouble, howMany, key, game);
  };
  const list = (/** @type {FailedGames[]} */ some) => element("ul", { class: "troubles" }, some.map(item));
  return failed.length > 0 && part("Games that failed", firstFew(failed, list, FAILURES_IN_SIGHT));
}

/**
 * Its last turn is in sight, since that is where it failed.
 * @param {Studio} studio
 * @param {GameTold} game
 */
function told(studio, { lines, trouble, why }) {
  const last = lines.findLastIndex(({ kind }) => kind === "heading");
  return [
    last > 0 && fold("The game up to then", () => gameList(lines.slice(0, last))),
    gameList(lines.slice(Math.max(last, 0))),
    sentence(
      trouble ? "Here it stopped." : "With the rules as they are now, this game no longer fails.",
      trouble ? "bad" : "good",
    ),
    why.length > 0 && [element("h4", {}, "What the rules were doing"), reasonList(studio, why)],
  ];
}
