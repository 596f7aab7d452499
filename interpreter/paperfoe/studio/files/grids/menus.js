// The buttons above a grid. Everything that a key does is here too, for a tablet.

import { button, element, fill } from "play/dom.js";

/** @import { Editing } from "./editing.js" */
/** @typedef {[label: string, keys: string, act: () => unknown, isPossible?: boolean]} Item */

const COLUMNS_FROM = "These columns come from where the deck, piece or table is declared. Change them there.";

/**
 * @param {Editing} editing
 * @param {(opensCell: boolean) => void} afterwards
 */
export const menusFor = (editing, afterwards) => [
  menu("Rows", afterwards, () => [
    ["Add a row above", "Ctrl+Shift+Enter", () => editing.addRows(false)],
    ["Add a row below", "Ctrl+Enter", () => editing.addRows(true)],
    ["Move up", "Alt+↑", () => editing.moveRows(-1), editing.canMoveRows(-1)],
    ["Move down", "Alt+↓", () => editing.moveRows(1), editing.canMoveRows(1)],
    ["Remove", "Ctrl+Delete", () => editing.removeRows(), editing.canRemoveRows],
  ]),
  menu("Columns", afterwards, () =>
    editing.isFixed
      ? COLUMNS_FROM
      : [
          ["Add a column to the left", "", () => editing.addColumn(false)],
          ["Add a column to the right", "", () => editing.addColumn(true)],
          ["Move left", "Alt+←", () => editing.moveColumns(-1), editing.canMoveColumns(-1)],
          ["Move right", "Alt+→", () => editing.moveColumns(1), editing.canMoveColumns(1)],
          ["Results begin here", "", () => editing.startResults(), editing.canStartResults],
          ["Remove", "", () => editing.removeColumns(), editing.canRemoveColumns],
        ],
  ),
  menu("Cells", afterwards, () => [
    ["Copy", "Ctrl+C", () => editing.useClipboard("copy")],
    ["Cut", "Ctrl+X", () => editing.useClipboard("cut")],
    ["Paste", "Ctrl+V", () => editing.useClipboard("paste")],
    ["Fill down", "Ctrl+D", () => editing.fillDown(), editing.range.bottom > editing.range.top],
    ["Empty", "Delete", () => editing.clear()],
    ["Select all", "Ctrl+A", () => editing.selectAll()],
  ]),
];

/**
 * @param {string} name
 * @param {(opensCell: boolean) => void} afterwards
 * @param {() => Item[] | string} items Or why there are none.
 */
function menu(name, afterwards, items) {
  const id = `grid-${name.toLowerCase()}`;
  const list = element("div", { id, class: "menu", popover: true, role: "group", "aria-label": name });
  const key = element("button", { type: "button", class: "quiet opens", popovertarget: id }, name);
  /** @param {Item} item */
  const itemKey = ([label, keys, act, isPossible = true]) =>
    button(
      [label, element("kbd", { "aria-hidden": "true" }, keys)],
      () => {
        list.hidePopover();
        act();
        afterwards(label.startsWith("Add a column"));
      },
      { class: "quiet", disabled: !isPossible },
    );
  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const [found, { left, bottom }] = [items(), key.getBoundingClientRect()];
    fill(list, typeof found === "string" ? element("p", { class: "soft" }, found) : found.map(itemKey));
    list.style.inset = `${bottom}px auto auto min(${left}px, 100vw - 20rem)`;
  });
  return [key, list];
}
