// Keys, the clipboard, the mouse and fingers on a grid.

import { copiedFrom, flavoursOf } from "./clipboard.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Editing } from "./editing.js" */
/** @import { At } from "./types.js" */

const PAGE = 15;
/** Pixels round the selection's corner, in which a finger takes hold of it. */
const HANDLE = 24;
/** @type {Record<string, At>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * @param {Drawing} drawing
 * @param {Editing} editing
 * @param {(isQuick: boolean) => void} type Opens the selected cell: empty if it `isQuick`.
 * @param {AbortSignal} signal
 */
export function heedKeys({ element: grid }, editing, type, signal) {
  let mayLeave = false;
  /** @type {Record<string, () => void>} */
  const commands = {
    "ctrl+z": () => editing.takeStep("undo"),
    "ctrl+y": () => editing.takeStep("redo"),
    "ctrl+shift+z": () => editing.takeStep("redo"),
    "ctrl+a": () => editing.selectAll(),
    "ctrl+d": () => editing.fillDown(),
    "ctrl+enter": () => editing.addRows(true),
    "ctrl+shift+enter": () => editing.addRows(false),
    "ctrl+delete": () => editing.removeRows(),
    "ctrl+backspace": () => editing.removeRows(),
    "alt+arrowup": () => editing.moveRows(-1),
    "alt+arrowdown": () => editing.moveRows(1),
    "alt+arrowleft": () => editing.moveColumns(-1),
    "alt+arrowright": () => editing.moveColumns(1),
    "shift+ ": () => editing.select([editing.selection.at[0], 0], [editing.selection.to[0], Infinity]),
    "ctrl+ ": () => editing.select([0, editing.selection.at[1]], [Infinity, editing.selection.to[1]]),
    delete: () => editing.clear(),
    backspace: () => editing.clear(),
    enter: () => type(false),
    f2: () => type(false),
  };

  grid.addEventListener("keydown", (event) => {
    const { key, shiftKey, altKey } = event;
    const isControl = event.ctrlKey || event.metaKey;
    const command =
      commands[
        `${isControl ? "ctrl+" : ""}${altKey ? "alt+" : ""}${shiftKey ? "shift+" : ""}${key.toLowerCase()}`
      ];
    const isLeaving = key === "Tab" && mayLeave;
    if (key !== "Shift") mayLeave = key === "Escape";
    if (command) command();
    else if (key in STEPS) editing.move(isControl ? farthest(key) : STEPS[key], shiftKey);
    else if (key === "Tab" && !isLeaving && tab(editing, shiftKey ? -1 : 1)) return event.preventDefault();
    else {
      // The letter then arrives in the box. AltGr counts as both Ctrl and Alt.
      const isLetter = [...key].length === 1 || ["Dead", "Process"].includes(key);
      if (isLetter && (!isControl || altKey)) type(true);
      return;
    }
    event.preventDefault();
  });

  /** @param {ClipboardEvent} event */
  function useClipboard(event) {
    const data = event.clipboardData;
    if (document.activeElement !== grid || !data) return;
    event.preventDefault();
    if (event.type === "paste") {
      const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
      return (text || html) && editing.paste(copiedFrom(text, html));
    }
    for (const [kind, copied] of Object.entries(flavoursOf(editing.cells))) data.setData(kind, copied);
    if (event.type === "cut") editing.clear();
  }
  for (const name of /** @type {const} */ (["copy", "cut", "paste"]))
    document.addEventListener(name, useClipboard, { signal });
}

/** @type {(key: string) => At} */
function farthest(key) {
  const [down, across] = STEPS[key].map((step) => step && step * Infinity);
  return [key === "Home" || key === "End" ? across : down, across];
}

/** To the next cell, in reading order. Says whether there is one. @type {(editing: Editing, way: number) => boolean} */
export function tab(editing, way) {
  const [row, column] = editing.selection.at;
  const width = editing.sheet.columns.length;
  const next = row * width + column + way;
  const isInside = next >= Number(editing.isFixed) * width && next < editing.sheet.rows.length * width;
  if (isInside) editing.select([Math.floor(next / width), next % width]);
  return isInside;
}

/**
 * A finger scrolls, unless it takes the selection by its corner. A second tap opens a cell.
 * @param {Drawing} drawing
 * @param {Editing} editing
 * @param {(isQuick: boolean) => void} type
 */
export function heedPointer(drawing, editing, type) {
  const grid = drawing.element;
  let isStretching = false;
  let isFinger = false;

  /** @type {(at: At, isExtending: boolean) => void} */
  function select([row, column], isExtending) {
    const [fromRow, fromColumn] = isExtending ? editing.selection.at : [row, column];
    if (column >= 0) editing.select([fromRow, fromColumn], [row, column]);
    else if (row || isExtending) editing.select([fromRow, 0], [row, Infinity]);
    else editing.selectAll();
  }

  grid.addEventListener("pointerdown", (event) => {
    const { right, bottom } = drawing.cellAt(editing.selection.to).getBoundingClientRect();
    const at = drawing.find(event.target);
    isFinger = event.pointerType === "touch";
    isStretching = isFinger
      ? Math.hypot(event.clientX - right, event.clientY - bottom) < HANDLE
      : event.button === 0;
    if (!at || isFinger || event.button) return;
    grid.focus({ preventScroll: true });
    select(at, event.shiftKey);
  });
  grid.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    const at = isStretching && buttons ? drawing.find(document.elementFromPoint(clientX, clientY)) : null;
    if (at && String(at) !== String(editing.selection.to)) select(at, true);
  });
  grid.addEventListener("touchmove", (event) => isStretching && event.preventDefault(), { passive: false });
  grid.addEventListener("click", (event) => {
    const at = drawing.find(event.target);
    const { at: active, to } = editing.selection;
    if (!at) return;
    const isAgain = String(at) === String(active) && String(at) === String(to);
    const isOnArrow =
      grid.classList.contains("has-offers") &&
      drawing.cellAt(active).getBoundingClientRect().right - event.clientX < HANDLE;
    if (isAgain && (isFinger || event.detail > 1 || isOnArrow)) type(false);
    else if (isFinger) select(at, false);
  });
}
