// Cells that are pasted among rules would only be errors, so they are offered as a table or a deck.

import { EditorView } from "@codemirror/view";
import { isLone } from "../keeping/file-actions.js";
import { complain } from "../shell/dialogs.js";
import { isRuleFile } from "../writing/commands.js";
import { copiedFrom } from "./clipboard.js";
import { importPasted } from "./importing.js";

/** @import { Studio } from "../types.js" */

/**
 * @param {Studio} studio
 * @param {string} path
 */
export function pastedCells(studio, path) {
  if (!isRuleFile(path)) return [];
  return EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      const text = clipboardData?.getData("text/plain") ?? "";
      if (!areCells(text) || isLone(studio)) return false;
      const asItIs = () => view.dispatch(view.state.replaceSelection(text), { userEvent: "input.paste" });
      importPasted(studio, { text, asItIs }).catch(complain);
      return true;
    },
  });
}

/** Rules may have tabs too, but to indent, or before a bar or a note. @param {string} text */
function areCells(text) {
  const { cells } = copiedFrom(text, "");
  const hasTwo = (/** @type {string[]} */ row) => row.filter((cell) => /^\s*[^\s|#]/.test(cell)).length > 1;
  return cells.length > 1 && 2 * cells.filter(hasTwo).length > cells.length;
}
