// What to do when a file has been changed both here and elsewhere.

import { diff } from "@codemirror/merge";
import { areSame, edited } from "./versions.js";

/** @import { Edit, Version } from "./types.js" */
/** @typedef {{from: number, to: number, lines: string[]}} Hunk Lines of the base, and what takes their place. */

/** Each line stands for one letter when texts are compared. From here on, letters come in pairs. */
const MOST_LINES = 0xd800;
const EFFORT = { scanLimit: 5000 };

/**
 * The version that has both changes, or undefined if the designer must choose. An edit outlives a removal.
 * @param {Edit} edit
 * @param {Version | null} theirs
 * @returns {Version | null | undefined}
 */
export function reconciled({ path, base, sent, now }, theirs) {
  if (areSame(now, theirs)) return theirs;
  if (areSame(theirs, base) || areSame(theirs, sent)) return now;
  if (areSame(now, base) && areSame(sent, base)) return theirs;
  if (!now || !theirs) return now ?? theirs;
  if (now.content === theirs.content) return theirs;
  const texts = [base?.content, now.content, theirs.content];
  if (!texts.every((text) => typeof text === "string")) return undefined;
  const text = merged(texts[0], texts[1], texts[2]);
  return text === null ? undefined : edited(path, text, theirs);
}

/**
 * Null if the two have changed the same lines, or lines that touch, in different ways.
 * @param {string} base
 * @param {string} ours
 * @param {string} theirs
 */
export function merged(base, ours, theirs) {
  const lines = base.split("\n");
  const all = [...hunks(lines, ours.split("\n")), ...hunks(lines, theirs.split("\n"))];
  all.sort((one, other) => one.from - other.from);
  const parts = [];
  /** @type {Hunk | undefined} */
  let last;
  for (const hunk of all) {
    if (JSON.stringify(hunk) === JSON.stringify(last)) continue;
    if (last && hunk.from <= last.to) return null;
    parts.push(lines.slice(last?.to, hunk.from), hunk.lines);
    last = hunk;
  }
  return [...parts, lines.slice(last?.to)].flat().join("\n");
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Hunk[]}
 */
function hunks(before, after) {
  const letters = new Map(
    [...new Set([...before, ...after])].map((line, at) => [line, String.fromCharCode(at)]),
  );
  if (letters.size > MOST_LINES) return [{ from: 0, to: before.length, lines: after }];
  const [one, other] = [before, after].map((lines) => lines.map((line) => letters.get(line)).join(""));
  return diff(one, other, EFFORT).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    lines: after.slice(fromB, toB),
  }));
}
