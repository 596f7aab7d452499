// What can be done to a grid's cells, rows and columns. Each gives a new sheet.

/** @import { Draft, GridView } from "../declarations/grids.js" */
/** @import { At, Range, Row, Selection, Sheet } from "./types.js" */

let lastId = 0;
const newId = () => ++lastId;

/** @type {(one: readonly unknown[], other: readonly unknown[]) => boolean} */
export const areAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(selection: Selection) => Range} */
export const rangeOf = ({ at, to }) => ({
  top: Math.min(at[0], to[0]),
  bottom: Math.max(at[0], to[0]),
  left: Math.min(at[1], to[1]),
  right: Math.max(at[1], to[1]),
});

/** @type {(sheet: Sheet, range: Range) => string[][]} */
export const cellsIn = ({ rows }, { top, bottom, left, right }) =>
  rows.slice(top, bottom + 1).map(({ cells }) => cells.slice(left, right + 1));

/**
 * Rows keep the ids that they have in `like`: by their cells, and those that differ by where they stand.
 * @param {GridView} view
 * @param {Sheet} [like]
 * @returns {Sheet}
 */
export function sheetOf({ cells, tests }, like) {
  const earlier = like?.rows ?? [];
  /** @type {Map<string, Row[]>} */
  const spare = new Map(earlier.map((row) => [JSON.stringify(row.cells), []]));
  for (const row of earlier) spare.get(JSON.stringify(row.cells))?.push(row);
  const same = cells.map((texts) => spare.get(JSON.stringify(texts))?.shift());
  const taken = new Set(same);
  let next = 0;
  const rows = cells.map((texts, at) => {
    const known = same[at];
    if (known) next = earlier.indexOf(known) + 1;
    if (known) return known.pasted ? { id: known.id, cells: texts } : known;
    return { id: earlier[next] && !taken.has(earlier[next]) ? earlier[next++].id : newId(), cells: texts };
  });
  return {
    rows,
    tests,
    columns: like?.columns.length === cells[0].length ? like.columns : cells[0].map(newId),
  };
}

/** @type {(sheet: Sheet, saved: Sheet) => Draft} */
export function draftOf({ rows, columns, tests }, saved) {
  /** @type {(ids: readonly number[], before: readonly number[]) => (number | null)[]} */
  const origins = (ids, before) => {
    const places = new Map(before.map((id, at) => [id, at]));
    return ids.map((id) => places.get(id) ?? null);
  };
  return {
    cells: rows.map(({ cells }) => [...cells]),
    rows: origins(idsOf(rows), idsOf(saved.rows)),
    columns: origins(columns, saved.columns),
    tests,
    pasted: rows.flatMap(({ pasted = [] }, at) => pasted.map((id) => [at, columns.indexOf(id)])),
  };
}

/** @param {readonly Row[]} rows */
const idsOf = (rows) => rows.map(({ id }) => id);

/**
 * My changes to cells, made to their sheet. Null if they could not be, without undoing something of theirs.
 * @type {(saved: Sheet, mine: Sheet, theirs: Sheet) => Sheet | null}
 */
export function rebased(saved, mine, theirs) {
  const isSameShape = areAlike(idsOf(saved.rows), idsOf(mine.rows)) && saved.columns === mine.columns;
  if (!isSameShape || !areAlike(saved.rows[0].cells, theirs.rows[0].cells)) return null;
  let sheet = theirs;
  for (const [row, { id, cells, pasted }] of mine.rows.entries())
    for (const [column, text] of cells.entries()) {
      const was = saved.rows[row].cells[column];
      if (text === was) continue;
      const now = theirs.rows.findIndex((each) => each.id === id);
      if (theirs.rows[now]?.cells[column] !== was) return null;
      sheet = withCells(sheet, [now, column], [[text]], pasted?.includes(mine.columns[column]));
    }
  return sheet;
}

/**
 * @param {Sheet} sheet
 * @param {At} corner
 * @param {(string | undefined)[][]} block A cell is left as it is where this has none.
 * @returns {Sheet}
 */
export function withCells(sheet, [top, left], block, isPasted = false) {
  const rows = sheet.rows.map((row, at) => {
    const cells = row.cells.map((text, column) => block[at - top]?.[column - left] ?? text);
    const changed = sheet.columns.filter((_, column) => cells[column] !== row.cells[column]);
    if (!changed.length) return row;
    const earlier = (row.pasted ?? []).filter((id) => !changed.includes(id));
    return { id: row.id, cells, pasted: isPasted ? [...earlier, ...changed] : earlier };
  });
  return rows.every((row, at) => row === sheet.rows[at]) ? sheet : { ...sheet, rows };
}

/** @type {(sheet: Sheet, at: number, count: number) => Sheet} */
export function withNewRows(sheet, at, count) {
  const added = Array.from({ length: count }, () => ({ id: newId(), cells: sheet.columns.map(() => "") }));
  return { ...sheet, rows: [...sheet.rows.slice(0, at), ...added, ...sheet.rows.slice(at)] };
}

/** @type {(sheet: Sheet, top: number, bottom: number) => Sheet} */
export const withoutRows = (sheet, top, bottom) => ({
  ...sheet,
  rows: sheet.rows.toSpliced(top, bottom - top + 1),
});

/** @type {(sheet: Sheet, top: number, bottom: number, step: number) => Sheet} */
export const withRowsMoved = (sheet, top, bottom, step) => ({
  ...sheet,
  rows: moved(sheet.rows, top, bottom, step),
});

/** A new test holds for everything, so that no row changes its meaning. @type {(sheet: Sheet, at: number, isTest: boolean) => Sheet} */
export const withNewColumn = ({ rows, columns, tests }, at, isTest) => ({
  rows: rows.map((row, index) => ({
    ...row,
    cells: row.cells.toSpliced(at, 0, isTest && index ? "any" : ""),
  })),
  columns: columns.toSpliced(at, 0, newId()),
  tests: tests + Number(isTest),
});

/** @type {(sheet: Sheet, left: number, right: number) => Sheet} */
export const withoutColumns = ({ rows, columns, tests }, left, right) => ({
  rows: rows.map((row) => ({ ...row, cells: row.cells.toSpliced(left, right - left + 1) })),
  columns: columns.toSpliced(left, right - left + 1),
  tests: tests - Math.max(Math.min(right + 1, tests) - left, 0),
});

/** @type {(sheet: Sheet, left: number, right: number, step: number) => Sheet} */
export const withColumnsMoved = ({ rows, columns, tests }, left, right, step) => ({
  rows: rows.map((row) => ({ ...row, cells: moved(row.cells, left, right, step) })),
  columns: moved(columns, left, right, step),
  tests,
});

/** @type {<Item>(items: readonly Item[], first: number, last: number, step: number) => Item[]} */
const moved = (items, first, last, step) =>
  items.toSpliced(first, last - first + 1).toSpliced(first + step, 0, ...items.slice(first, last + 1));
