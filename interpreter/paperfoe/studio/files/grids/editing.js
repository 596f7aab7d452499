// The selection, and all that is done to it.

import { complain, notify } from "../shell/dialogs.js";
import { readClipboard, writeClipboard } from "./clipboard.js";
import { pastedInto } from "./pasting.js";
import * as sheets from "./sheet.js";

/** @import { Saver } from "./saving.js" */
/** @import { At, Copied, Selection, Sheet } from "./types.js" */

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Editing {
  /** @type {Selection} */
  selection = { at: [1, 0], to: [1, 0] };
  #saver;
  #onSelect;

  /**
   * @param {Saver} saver
   * @param {() => void} onSelect
   */
  constructor(saver, onSelect) {
    this.#saver = saver;
    this.#onSelect = onSelect;
    this.keepInside();
  }

  get sheet() {
    return this.#saver.sheet;
  }

  get range() {
    return sheets.rangeOf(this.selection);
  }

  /** Whether its headings are written elsewhere. */
  get isFixed() {
    return !this.#saver.view.places[0];
  }

  keepInside() {
    const { rows, columns } = this.sheet;
    /** @type {(at: At) => At} */
    const inside = ([row, column]) => [
      clamp(row, Number(this.isFixed), rows.length - 1),
      clamp(column, 0, columns.length - 1),
    ];
    this.selection = { at: inside(this.selection.at), to: inside(this.selection.to) };
  }

  /** @type {(at: At, to?: At) => void} */
  select(at, to = at) {
    this.selection = { at, to };
    this.keepInside();
    this.#onSelect();
  }

  /** @type {(step: At, isStretching?: boolean) => void} */
  move([down, across], isStretching = false) {
    const { at, to } = this.selection;
    if (isStretching) this.select(at, [to[0] + down, to[1] + across]);
    else this.select([at[0] + down, at[1] + across]);
  }

  selectAll() {
    this.select([0, 0], [Infinity, Infinity]);
  }

  get cells() {
    return sheets.cellsIn(this.sheet, this.range);
  }

  clear() {
    const { top, left } = this.range;
    this.#saver.edit(
      sheets.withCells(
        this.sheet,
        [top, left],
        this.cells.map((row) => row.map(() => "")),
      ),
    );
  }

  fillDown() {
    const { top, left } = this.range;
    this.#saver.edit(
      sheets.withCells(
        this.sheet,
        [top, left],
        this.cells.map((_, __, [first]) => first),
      ),
    );
  }

  /** @param {Copied} copied */
  paste(copied) {
    const { sheet, range, words } = pastedInto(this.sheet, this.range, copied, this.isFixed);
    if (words) notify(words);
    this.#change(sheet, [range.top, range.left], [range.bottom, range.right]);
  }

  /** @param {"copy" | "cut" | "paste"} act For a button, where the browser may not allow it. */
  async useClipboard(act) {
    try {
      if (act === "paste") return this.paste(await readClipboard());
      await writeClipboard(this.cells);
      if (act === "cut") this.clear();
    } catch {
      complain(
        `The browser did not allow that. Press Ctrl+${{ copy: "C", cut: "X", paste: "V" }[act]} instead.`,
      );
    }
  }

  /** As many as are selected. @param {boolean} isBelow */
  addRows(isBelow) {
    const { top, bottom, left } = this.range;
    const at = Math.max(isBelow ? bottom + 1 : top, 1);
    this.#change(sheets.withNewRows(this.sheet, at, bottom - top + 1), [at, left]);
  }

  addLastRow() {
    const at = this.sheet.rows.length;
    this.#change(sheets.withNewRows(this.sheet, at, 1), [at, 0]);
  }

  get canRemoveRows() {
    const { top, bottom } = this.range;
    return bottom > 0 && !(this.isFixed && top === 1 && bottom === this.sheet.rows.length - 1);
  }

  removeRows() {
    const { top, bottom, left } = this.range;
    if (this.canRemoveRows) this.#change(sheets.withoutRows(this.sheet, top || 1, bottom), [top || 1, left]);
  }

  /** @param {number} step */
  canMoveRows(step) {
    const { top, bottom } = this.range;
    return top > 0 && top + step > 0 && bottom + step < this.sheet.rows.length;
  }

  /** @param {number} step */
  moveRows(step) {
    const { top, bottom, left, right } = this.range;
    if (this.canMoveRows(step))
      this.#change(
        sheets.withRowsMoved(this.sheet, top, bottom, step),
        [top + step, left],
        [bottom + step, right],
      );
  }

  /** It is a test if the selected column is one. @param {boolean} isRight */
  addColumn(isRight) {
    const { left, right } = this.range;
    const at = isRight ? right + 1 : left;
    const isTest = (isRight ? right : left) < this.sheet.tests - Number(isRight && this.#isTwoWay);
    this.#change(sheets.withNewColumn(this.sheet, at, isTest), [0, at]);
  }

  get canRemoveColumns() {
    const { left, right } = this.range;
    return !this.isFixed && right - left + 1 < this.sheet.columns.length;
  }

  removeColumns() {
    const { top, left, right } = this.range;
    if (this.canRemoveColumns) this.#change(sheets.withoutColumns(this.sheet, left, right), [top, left]);
  }

  /** A test stays among the tests, and a result among the results. @param {number} step */
  canMoveColumns(step) {
    const { left, right } = this.range;
    const { tests, columns } = this.sheet;
    const [first, end] = left < tests ? [0, tests - Number(this.#isTwoWay)] : [tests, columns.length];
    return !this.isFixed && left + step >= first && Math.max(right, right + step) < end;
  }

  /** @param {number} step */
  moveColumns(step) {
    const { top, bottom, left, right } = this.range;
    if (this.canMoveColumns(step))
      this.#change(
        sheets.withColumnsMoved(this.sheet, left, right, step),
        [top, left + step],
        [bottom, right + step],
      );
  }

  get canStartResults() {
    const isPlainTable = this.#saver.view.setting.kind === "table" && !this.#isTwoWay && !this.isFixed;
    return isPlainTable && this.range.left !== this.sheet.tests;
  }

  startResults() {
    this.#saver.edit({ ...this.sheet, tests: this.range.left });
  }

  /** It goes to the first cell that changes. @param {"undo" | "redo"} act */
  takeStep(act) {
    const before = this.sheet.rows;
    this.#saver[act]();
    const row = this.sheet.rows.findIndex(({ cells }, at) => !sheets.areAlike(cells, before[at]?.cells));
    const column = this.sheet.rows[row]?.cells.findIndex((text, at) => text !== before[row]?.cells[at]);
    if (row >= 0) this.select([row, column]);
  }

  get #isTwoWay() {
    return this.sheet.rows[0].cells[this.sheet.tests - 1]?.includes("\\") ?? false;
  }

  /** @type {(sheet: Sheet, at: At, to?: At) => void} */
  #change(sheet, at, to = at) {
    this.#saver.edit(sheet);
    this.select(at, to);
  }
}
