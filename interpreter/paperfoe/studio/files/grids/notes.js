// What is known of each row and cell besides its text: problems, chances, choices, and whether it fired.

import { wasCalledOff } from "../shell/lane.js";

/** @import { Insight, RowPlace } from "../declarations/grids.js" */
/** @import { Spot, Trouble } from "../declarations/messages.js" */
/** @import { Studio } from "../types.js" */
/** @import { Saver } from "./saving.js" */

/** A pause in typing, after which the pack is checked. */
const PAUSE = 250;
const OWN_RULES = "This card also has rules of its own in the text. They are moved or removed with it.";
/** In place of a column's id. */
export const WHOLE_ROW = 0;

/** What is written with a row, but in none of its cells. @param {RowPlace | null} place */
const remarkOn = (place) =>
  [place?.comment && `# ${place.comment}`, place?.has_rules && OWN_RULES].filter(Boolean).join("\n");

/** All is kept by the ids of rows and columns, so it moves with them until it is worked out anew. */
export class Notes {
  /** By row, and then by column. @type {Map<number, Map<number, Trouble[]>>} */
  troubles = new Map();
  /** @type {Set<number>} */
  fired = new Set();
  /** @type {Map<number, string>} */
  comments = new Map();
  /** Rows and columns alike. @type {Map<number, string>} */
  chances = new Map();
  chanceHeading = "";
  /** @type {Map<number, {cells: string[], headings: string[]}>} */
  offers = new Map();
  #studio;
  #saver;
  #onChange;
  #asking = new AbortController();

  /**
   * @param {Studio} studio
   * @param {Saver} saver
   * @param {() => void} onChange
   * @param {AbortSignal} shut
   */
  constructor(studio, saver, onChange, shut) {
    this.#studio = studio;
    this.#saver = saver;
    this.#onChange = onChange;
    const { signals } = studio;
    this.#takeTroubles(signals.last.checked?.troubles ?? []);
    this.#takeFired(signals.last.fired ?? []);
    signals.on("checked", ({ troubles }) => [this.#takeTroubles(troubles), onChange()], shut);
    signals.on("fired", (spots) => [this.#takeFired(spots), onChange()], shut);
    saver.signals.on("saved", () => [this.#refresh(PAUSE), onChange()], shut);
    studio.project.signals.on("changed", () => this.#refresh(PAUSE), shut);
    shut.addEventListener("abort", () => this.#asking.abort());
    this.#refresh(0);
  }

  /** The ids of the row and column in which it begins, if it is in this grid. @param {Partial<Spot> | null} spot */
  find(spot) {
    const { view, saved, path } = this.#saver;
    if (!spot?.line || spot.pack || spot.path !== path) return null;
    const { line, column = 0, end_line: endLine = line, end_column: endColumn = column } = spot;
    const row = view.places.findIndex((place) => place && place.line <= line && line <= place.end_line);
    const starts = view.places[row]?.cells;
    if (!starts) return null;
    /** @type {(line: number, column: number) => number} */
    const cellAt = (line, column) => {
      const before = starts.map((start) => (start?.[0] === line && start[1] <= column ? start[1] : 0));
      return before.some(Boolean) ? before.indexOf(Math.max(...before)) : -1;
    };
    const at = cellAt(line, column);
    const isInOne = at >= 0 && (endLine > line || cellAt(line, Math.max(endColumn - 1, column)) === at);
    return { row: saved.rows[row].id, column: isInOne ? saved.columns[at] : WHOLE_ROW };
  }

  /** @param {Trouble[]} troubles */
  #takeTroubles(troubles) {
    this.troubles = new Map();
    for (const trouble of troubles) {
      const found = this.find(trouble.spot);
      if (!found) continue;
      const inRow = this.troubles.get(found.row) ?? new Map();
      this.troubles.set(found.row, inRow.set(found.column, [...(inRow.get(found.column) ?? []), trouble]));
    }
  }

  /** @param {Spot[]} spots */
  #takeFired(spots) {
    this.fired = new Set(spots.flatMap((spot) => this.find(spot)?.row ?? []));
  }

  /** @param {number} pause */
  #refresh(pause) {
    const saver = this.#saver;
    this.comments = new Map(saver.saved.rows.map(({ id }, at) => [id, remarkOn(saver.view.places[at])]));
    this.#asking.abort();
    this.#asking = new AbortController();
    const skip = this.#asking.signal;
    setTimeout(async () => {
      const insight = await this.#studio.lanes.playing
        .ask("grids.insight", saver.whereabouts, { skip })
        .catch((error) => (wasCalledOff(error) ? undefined : null));
      if (!skip.aborted && insight !== undefined) this.#takeInsight(insight);
    }, pause);
  }

  /** @param {Insight | null} insight Null if the pack cannot be opened, which the list of problems says. */
  #takeInsight(insight) {
    const { rows, columns } = this.#saver.saved;
    this.chances = new Map([
      ...rows.map(({ id }, at) => /** @type {const} */ ([id, insight?.row_chances[at] ?? ""])),
      ...columns.map((id, at) => /** @type {const} */ ([id, insight?.column_chances[at] ?? ""])),
    ]);
    // While a row is half written, the column stays, so that nothing jumps.
    this.chanceHeading = insight?.chance_heading || this.chanceHeading;
    for (const [at, id] of columns.entries())
      this.offers.set(id, { cells: insight?.cells[at] ?? [], headings: insight?.headings[at] ?? [] });
    this.#onChange();
  }
}
