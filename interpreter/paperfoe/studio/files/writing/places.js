// Between Python's places and CodeMirror's offsets.
//
// CodeMirror counts UTF-16 units in the text as it was typed. Python counts code points, after it has
// joined accents to their letters and dropped invisible spaces.

import { diff } from "@codemirror/merge";
import { ChangeSet, findClusterBreak, Text } from "@codemirror/state";

/** @import { Spot } from "../declarations/messages.js" */

/** @param {string} text */
export const docOf = (text) => Text.of(text.split("\n"));

/** @param {string} text */
const lengthAsRead = (text) => [...text.replace(/[\ufeff\u200b]/g, "").normalize("NFC")].length;

/**
 * A place past the end of its line, or of the text, is at that end.
 * @param {Text} doc
 * @param {number} line
 * @param {number} column
 */
export function offsetOf(doc, line, column) {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(line, 1));
  let at = 0;
  for (let passed = 1; passed < column && at < text.length; ) {
    const next = findClusterBreak(text, at);
    passed += lengthAsRead(text.slice(at, next));
    at = next;
  }
  return from + at;
}

/**
 * With only a line, it is all of that line.
 * @param {Text} doc
 * @param {Partial<Spot>} spot
 */
export function rangeOf(doc, { line = 1, column = 1, end_line = line, end_column = Infinity }) {
  const from = offsetOf(doc, line, column);
  return { from, to: Math.max(from, offsetOf(doc, end_line, end_column)) };
}

/**
 * @param {Text} doc
 * @param {number} offset
 */
export function placeOf(doc, offset) {
  const { number, from, text } = doc.lineAt(offset);
  return { line: number, column: lengthAsRead(text.slice(0, offset - from)) + 1 };
}

/**
 * The small changes that turn one text into the other, so that a cursor or a mark can stay with its words.
 * @param {string} before
 * @param {string} after
 */
export function changesBetween(before, after) {
  const changes = diff(before, after, { scanLimit: 2000, timeout: 200 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}

/**
 * Gives a function from a place in the one text to where its words now stand in the other.
 * @param {string} before
 * @param {string} after
 */
export function mover(before, after) {
  const [doc, changes] = [docOf(before), changesBetween(before, after)];
  return (/** @type {Spot} */ spot) => {
    const { from, to } = rangeOf(doc, spot);
    const start = changes.mapPos(from, 1);
    return { from: start, to: Math.max(start, changes.mapPos(to, -1)) };
  };
}
