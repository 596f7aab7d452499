// The open file's name, and a button for all that a key does.

import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { button, element, message } from "play/dom.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { Studio } from "../types.js" */
/** @import { OpenFile } from "./types.js" */

/**
 * @param {Studio} _studio
 * @param {OpenFile} file
 * @param {EditorView | null} view Null if the file is not text.
 */
export function toolbar(_studio, { path, pack }, view) {
  const keys = view && [
    !pack && [button("Undo", () => undo(view)), button("Redo", () => redo(view))],
    button("Find", () => openSearchPanel(view)),
  ];
  const borrowed =
    pack && message(`This file belongs to \`${pack}\`. You can read it here, but not change it.`);
  return [element("div", { class: "bar" }, element("h2", {}, path), keys), borrowed];
}
