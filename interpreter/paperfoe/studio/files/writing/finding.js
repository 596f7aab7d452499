// Search and replace, in plain words.

import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** A tablet's keyboard would turn names into words of its own. */
export const AS_TYPED = { autocorrect: "off", autocapitalize: "off", spellcheck: "false" };

export const finding = [
  search({ top: true, literal: true }),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  keymap.of(searchKeymap),
  EditorState.phrases.of({
    Replace: "Replace with",
    next: "Next",
    previous: "Previous",
    "match case": "Same capitals",
    "by word": "Whole words",
    replace: "Replace",
    "replace all": "Replace all",
    close: "Close the search",
  }),
  EditorView.updateListener.of(({ view }) => {
    for (const field of view.dom.querySelectorAll(".cm-textfield:not([autocorrect])")) {
      for (const [name, value] of Object.entries(AS_TYPED)) field.setAttribute(name, value);
    }
  }),
];
