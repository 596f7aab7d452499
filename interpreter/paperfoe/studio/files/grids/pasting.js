// Where pasted cells go. The grid grows to hold them, and a header that came along finds its columns.

import { withCells, withNewColumn, withNewRows } from "./sheet.js";

/** @import { Copied, Range, Sheet } from "./types.js" */

/** `Sky: text` is `sky`, and `Roll (d6)` is `d6`. @param {string} heading */
const plainly = (heading) =>
  (heading.match(/^(?:roll|dice?)\W+1?(\d*d\d+)\W*$/i)?.[1] ?? heading)
    .toLowerCase()
    .replace(/:[^:]*$|[\s_-]+|^1(?=d\d)/g, "");

/**
 * @param {Sheet} sheet
 * @param {Range} range One cell fills all of it.
 * @param {Copied} copied
 * @param {boolean} isFixed Whether the columns are set elsewhere.
 * @returns {{sheet: Sheet, range: Range, words: string}} `words` say what the designer may not have expected.
 */
export function pastedInto(sheet, range, { cells, isOwn }, isFixed) {
  const isOne = cells.length === 1 && cells[0].length === 1;
  const byName = isOne ? null : columnsByName(sheet, cells[0], range);
  const [height, width] = [range.bottom - range.top + 1, range.right - range.left + 1];
  const block = isOne ? Array(height).fill(Array(width).fill(cells[0][0])) : cells.slice(byName ? 1 : 0);
  const top = byName || isFixed ? Math.max(range.top, 1) : range.top;
  const wanted = byName ?? Array.from(block[0], (_, at) => range.left + at);
  let grown = sheet;
  let leftOut = 0;
  const columns = wanted.map((column, at) => {
    if (column >= 0 && column < sheet.columns.length) return column;
    if (cells.every((row) => !row[at])) return -1;
    leftOut += Number(isFixed);
    if (isFixed) return -1;
    const last = grown.columns.length;
    grown = withNewColumn(grown, last, false);
    if (byName) grown = withCells(grown, [0, last], [[cells[0][at]]], !isOwn);
    return last;
  });
  grown = withNewRows(grown, grown.rows.length, Math.max(top + block.length - grown.rows.length, 0));
  const placed = block.map((row) => grown.columns.map((_, column) => row[columns.indexOf(column)]));
  // A two-way table often comes with nothing in its corner.
  if (top === 0) placed[0] = placed[0].map((text) => text || undefined);
  const used = columns.filter((column) => column >= 0);
  const words = [
    byName && "The first row was taken for headings, and each column went under its own.",
    leftOut > 0 &&
      `${leftOut === 1 ? "A column was" : `${leftOut} columns were`} left out, since this grid cannot gain any.`,
  ];
  return {
    sheet: withCells(grown, [top, 0], placed, !isOwn),
    range: {
      top,
      bottom: top + Math.max(block.length - 1, 0),
      left: Math.min(...used),
      right: Math.max(...used),
    },
    words: words.filter(Boolean).join(" "),
  };
}

/**
 * The column for each of these, if they are headings. One that is not known takes the place of the
 * column that it would have gone to, if no other claims that; otherwise it is new, and has -1.
 * @param {Sheet} sheet
 * @param {string[]} first
 * @param {Range} range
 */
function columnsByName({ rows }, first, { top, left }) {
  const known = rows[0].cells.map(plainly);
  const found = first
    .map(plainly)
    .map((name, at, all) => (name && all.indexOf(name) === at ? known.indexOf(name) : -1));
  // A two-way table's headings are numbers and members, such as any row may hold.
  const named = found.filter((column) => column >= 0 && /\p{L}/u.test(known[column]));
  const areWords = named.every((column) =>
    rows.slice(1).every(({ cells }) => plainly(cells[column]) !== known[column]),
  );
  const isTwoWay = rows[0].cells.some((heading) => heading.includes("\\"));
  const isHeader = isTwoWay
    ? named.some((column) => known[column].includes("\\"))
    : areWords && named.length * 2 >= Math.min(first.length, known.length);
  if (!isHeader) return null;
  const isFree = (/** @type {number} */ column) => column < known.length && !found.includes(column);
  const isInPlace = found.every((column, at) => column < 0 || column === left + at);
  if (top === 0 && isInPlace && found.some((column, at) => column < 0 && isFree(left + at))) return null;
  return found.map((column, at) => (column < 0 && isInPlace && isFree(left + at) ? left + at : column));
}
