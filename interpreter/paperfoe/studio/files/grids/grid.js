// One open grid: its buttons, its cells, and what is known of the selected one.

import { button, element, fill, message } from "play/dom.js";
import { Drawing } from "./drawing.js";
import { Editing } from "./editing.js";
import { heedKeys, heedPointer, tab } from "./gestures.js";
import { menusFor } from "./menus.js";
import { Notes, WHOLE_ROW } from "./notes.js";
import { tellOfLoss } from "./pending.js";
import { Saver } from "./saving.js";
import { withCells } from "./sheet.js";
import { CellBox } from "./typing.js";

/** @import { GridView, Setting } from "../declarations/grids.js" */
/** @import { Studio, Whereabouts } from "../types.js" */
/** @import { At, Sheet } from "./types.js" */

/** @type {(setting: Setting) => string} */
const titleOf = ({ kind, name, path }) =>
  kind === "labels" || name
    ? {
        table: `Table ${name}`,
        matrix: `Priorities of ${name}`,
        labels: "Labels",
        cards: `Cards in ${name}`,
        pieces: `Pieces of ${name}`,
      }[kind]
    : path;

/**
 * Gives a function that selects the cell at a place in the file, and says whether there is one.
 * @param {HTMLElement} parent
 * @param {Studio} studio
 * @param {GridView} view
 * @param {(where: Whereabouts, why?: string) => void} leave
 * @param {AbortSignal} shut
 */
export function showGrid(parent, studio, view, leave, shut) {
  const title = titleOf(view.setting);
  const saver = new Saver(studio, view, shut);
  const drawing = new Drawing(title);
  const grid = drawing.element;
  const editing = new Editing(saver, () => showSelection(true));
  const notes = new Notes(studio, saver, draw, shut);
  const box = new CellBox((text) => saver.holdTyping((sheet) => withTyped(sheet, text)), finishTyping);
  const about = element("div", { class: "about", role: "status" });
  const stalled = element("p", { class: "stalled bad", role: "alert", hidden: true });
  const undo = button("Undo", () => [editing.takeStep("undo"), focus()], { class: "quiet" });
  const redo = button("Redo", () => [editing.takeStep("redo"), focus()], { class: "quiet" });
  /** The ids of the cell in the box, whose row may move while it is typed. */
  let typedIn = { row: 0, column: 0 };

  const focus = () => grid.focus({ preventScroll: true });

  /** @type {(sheet: Sheet, ids: typeof typedIn) => At | null} */
  function placeOf({ rows, columns }, ids) {
    const row = rows.findIndex(({ id }) => id === ids.row);
    const column = ids.column === WHOLE_ROW ? 0 : columns.indexOf(ids.column);
    return row < 0 || column < 0 ? null : [row, column];
  }

  /** @type {(sheet: Sheet, text: string) => Sheet} */
  function withTyped(sheet, text) {
    const at = placeOf(sheet, typedIn);
    return at ? withCells(sheet, at, [[text]]) : sheet;
  }

  function offers() {
    const [row, column] = editing.selection.at;
    return notes.offers.get(saver.sheet.columns[column])?.[row ? "cells" : "headings"] ?? [];
  }

  /** @param {boolean} isQuick */
  function type(isQuick) {
    const { at } = editing.selection;
    const { id, cells } = saver.sheet.rows[at[0]];
    editing.select(at);
    typedIn = { row: id, column: saver.sheet.columns[at[1]] };
    box.open(drawing.cellAt(at), isQuick ? "" : cells[at[1]], offers(), isQuick);
  }

  /** @type {(text: string | null, step: At | null) => void} */
  function finishTyping(text, step) {
    const isThere = placeOf(saver.sheet, typedIn);
    if (text !== null) saver.edit(withTyped(saver.sheet, text));
    if (text && !isThere) tellOfLoss(saver.path, [], [[text]]);
    saver.holdTyping(null);
    if (!step) return;
    focus();
    if (step[1]) tab(editing, step[1]);
    else editing.move(step);
  }

  function draw() {
    const typedAt = box.isOpen && placeOf(saver.sheet, typedIn);
    if (typedAt) editing.selection = { at: typedAt, to: typedAt };
    editing.keepInside();
    drawing.draw(saver.sheet, notes);
    showSelection(false);
    if (typedAt) box.cover(drawing.cellAt(typedAt));
    else box.finish([0, 0]);
    [undo.disabled, redo.disabled] = [!saver.canUndo, !saver.canRedo];
  }

  /** @param {boolean} isBroughtIntoSight */
  function showSelection(isBroughtIntoSight) {
    const { at } = editing.selection;
    drawing.select(editing.selection);
    grid.classList.toggle("has-offers", offers().length > 0);
    const { id } = saver.sheet.rows[at[0]];
    const troubles = [saver.sheet.columns[at[1]], WHOLE_ROW].flatMap(
      (column) => notes.troubles.get(id)?.get(column) ?? [],
    );
    const comment = notes.comments.get(id);
    const said = element(
      "div",
      {},
      troubles.map((each) => message([each.message, each.hint].join(" "), { class: each.severity })),
      comment?.split("\n").map((line) => line && element("p", { class: "soft" }, line)),
      notes.fired.has(id) && element("p", {}, "This row was used in the game that you are trying."),
    );
    if (said.textContent !== about.textContent) fill(about, [...said.children]);
    if (isBroughtIntoSight) bringIntoSight();
  }

  function bringIntoSight() {
    (box.isOpen ? box.element : drawing.cellAt(editing.selection.to)).scrollIntoView({
      block: "nearest",
      inline: "nearest",
    });
  }

  function goBack() {
    const row = saver.saved.rows.findIndex(({ id }) => id === saver.sheet.rows[editing.selection.at[0]].id);
    const place = saver.view.places[row];
    const [line, column] = place?.cells[editing.selection.at[1]] ?? [place?.line ?? saver.view.line, 1];
    leave({ path: saver.path, line, column, end_line: line, end_column: column });
  }

  const menus = menusFor(editing, (opensCell) => (opensCell ? type(false) : focus()));
  const help =
    "Type to replace a cell, or press Enter to change it. To leave the grid, press Escape and then Tab.";
  const more = button("Add a row", () => [editing.addLastRow(), focus()], { class: "quiet more" });
  const scroller = element(
    "div",
    { class: "scroller" },
    element("div", { class: "cells" }, grid, more, box.element),
  );
  // The list of problems, or a tablet's keyboard, may rise over the cell.
  const sizes = new ResizeObserver(() => scroller.contains(document.activeElement) && bringIntoSight());
  sizes.observe(scroller);
  fill(
    parent,
    element("div", { class: "top keys" }, element("h2", {}, title), button("Back to the text", goBack)),
    element("div", { class: "tools" }, undo, redo, menus),
    stalled,
    scroller,
    about,
    element("p", { id: "grid-keys", hidden: true }, help),
  );
  heedKeys(drawing, editing, type, shut);
  heedPointer(drawing, editing, type);
  saver.signals.on("shown", draw, shut);
  saver.signals.on("gone", ({ message: why }) => leave({ path: saver.path }, why), shut);
  saver.signals.on(
    "stalled",
    (why) =>
      Object.assign(stalled, { hidden: !why, textContent: `Your edits are waiting to be written. ${why}` }),
    shut,
  );
  shut.addEventListener("abort", () => [sizes.disconnect(), box.finish(null)]);
  draw();
  focus();

  return (/** @type {Whereabouts} */ where) => {
    const ids = notes.find(where);
    const at = ids && placeOf(saver.sheet, ids);
    if (!at) return false;
    editing.select(at);
    focus();
    return true;
  };
}
