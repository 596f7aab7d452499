// Cells on their way to and from a spreadsheet program, which gives them both as text and as a table in HTML.

import { element } from "play/dom.js";

/** @import { Copied } from "./types.js" */

const OWN = "data-paperfoe-cells";
/** Or else Excel makes a date of `1-3`. */
const AS_TEXT = String.raw`mso-number-format:"\@"`;
const MOST_SPANNED = 1000;
/** A cell is in quotes only if it had to be: `"Halt!"` has quotes of its own. */
const FIELD = /(?:"(?=(?:[^"\t\n]*)(?:""|[\t\n]))((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/**
 * By media type.
 * @param {string[][]} cells
 */
export function flavoursOf(cells) {
  /** @param {string} text */
  const field = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  /** @param {string} text */
  const cell = (text) =>
    element(
      "td",
      { style: AS_TEXT },
      text.split("\n").map((line, at) => [at > 0 && element("br"), line]),
    );
  const rows = cells.map((row) => element("tr", {}, row.map(cell)));
  const isOne = cells.length === 1 && cells[0].length === 1;
  return {
    "text/plain": isOne ? cells[0][0] : cells.map((row) => row.map(field).join("\t")).join("\n"),
    "text/html": element("table", { [OWN]: true }, rows).outerHTML,
  };
}

/**
 * The table is preferred, since the text cannot always tell a cell's own quotes and line breaks.
 * @param {string} text
 * @param {string} html
 * @returns {Copied}
 */
export function copiedFrom(text, html) {
  const table = new DOMParser().parseFromString(html, "text/html").querySelector("table");
  const cells = table?.querySelector("td, th") ? cellsOfTable(table) : cellsOfText(text);
  while (cells.length > 1 && !cells.at(-1)?.some(Boolean)) cells.pop();
  const width = cells.reduce((most, row) => Math.max(most, row.length), 1);
  const squared = cells.map((row) => Array.from({ length: width }, (_, at) => row[at] ?? ""));
  return { cells: squared, isOwn: table?.hasAttribute(OWN) ?? false };
}

/** For a button, where there is no key to press. The browser may ask first. */
export async function readClipboard() {
  const [item] = await navigator.clipboard.read();
  const [text, html] = await Promise.all(
    ["text/plain", "text/html"].map(async (type) =>
      item?.types.includes(type) ? (await item.getType(type)).text() : "",
    ),
  );
  return copiedFrom(text, html);
}

/** @param {string[][]} cells */
export function writeClipboard(cells) {
  const blobs = Object.entries(flavoursOf(cells)).map(([type, data]) => [type, new Blob([data], { type })]);
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}

/** @param {string} copied */
function cellsOfText(copied) {
  const text = copied.replace(/\r\n?/g, "\n");
  /** @type {string[][]} */
  const rows = [[]];
  FIELD.lastIndex = 0;
  for (let found = FIELD.exec(text); found; found = found[3] ? FIELD.exec(text) : null) {
    rows.at(-1)?.push((found[2] ?? found[1].replaceAll('""', '"')).trim());
    if (found[3] === "\n") rows.push([]);
  }
  return rows;
}

/** A merged cell counts for each row and column that it covers. @param {HTMLTableElement} table */
function cellsOfTable(table) {
  const rows = [...table.rows].map(() => /** @type {string[]} */ ([]));
  for (const [top, row] of [...table.rows].entries()) {
    let left = 0;
    for (const cell of row.cells) {
      while (rows[top][left] !== undefined) left++;
      const words = wordsIn(cell)
        .replace(/ *\n */g, "\n")
        .trim();
      for (const covered of rows.slice(top, top + (cell.rowSpan || 1)))
        for (let at = 0; at < Math.min(cell.colSpan, MOST_SPANNED); at++) covered[left + at] = words;
    }
  }
  return rows;
}

/** Excel folds its long lines, and LibreOffice puts a cell's note inside it. @type {(node: Node) => string} */
function wordsIn(node) {
  if (node instanceof Text) return node.data.replace(/[ \t]*[\r\n]+[ \t]*/g, " ").replaceAll("\u00a0", " ");
  if (node.nodeName === "BR") return "\n";
  if (["STYLE", "SCRIPT", "COMMENT"].includes(node.nodeName)) return "";
  return [...node.childNodes].map(wordsIn).join("") + (node.nodeName === "P" ? "\n" : "");
}
