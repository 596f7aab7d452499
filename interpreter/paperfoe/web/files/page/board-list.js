// All that is on the board as a list, which does by keyboard and screen reader what a finger does on the map.

import { capital, situation } from "./board-card.js";
import { isWorthDrawing } from "./board-colours.js";
import { thingsOn } from "./board-geometry.js";
import { element, folded } from "./dom.js";

/** @import { BoardView, Thing } from "./messages.js" */
/** @import { Cards } from "./board-card.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child } from "./types.js" */

/**
 * @param {BoardView} board
 * @param {Cards} cards
 * @param {Set<string>} opened The entries that the player has unfolded.
 * @param {Speech} speech
 */
export function listOf(board, cards, opened, speech) {
  const { tr, trCount } = speech;
  const all = thingsOn(board);
  const names = new Map(all.map(({ id, name }) => [id, name]));
  /** @type {(key: string, name: string, about: string, inside: () => Child) => Child} */
  const entry = (key, name, about, inside) => {
    const label = [name, " ", element("span", { class: "hint" }, about)];
    const group = folded(label, inside, { class: "group", open: opened.has(key) });
    group.addEventListener("toggle", () => (group.open ? opened.add(key) : opened.delete(key)));
    group.querySelector("summary")?.setAttribute("data-key", key);
    return group;
  };
  /** @param {Thing} thing */
  const listed = (thing) => {
    const counts = thing.kept
      .filter(isWorthDrawing)
      .map(({ label, known, words }) => `${label} ${known ? words : tr("not known")}`);
    const guests = all.filter(({ inside }) => inside === thing.id).map(({ name }) => name);
    const about = [
      situation(thing, board, speech),
      ...counts,
      guests.length > 0 && tr("holds {pieces}", { pieces: guests.join(", ") }),
    ];
    const links = thing.links.flatMap((id) => names.get(id) ?? []).join(", ");
    return entry(thing.id, thing.name, about.filter(Boolean).join(", "), () => [
      links && element("p", { class: "hint" }, tr("Linked to {spaces}.", { spaces: links })),
      cards.of(thing, board, false),
    ]);
  };
  const marks = board.marks.map((one) =>
    entry(one.label, capital(one.label), trCount("{count} place", "{count} places", one.spots.length), () => [
      element("p", { class: "hint" }, one.spots.map(({ at }) => `(${speech.point(at)})`).join(" ")),
      cards.ofMarks(one),
    ]),
  );
  return [[...board.unplaced, ...board.figures, ...board.spaces].map(listed), marks];
}
