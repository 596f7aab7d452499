// How lines are laid out: what Enter indents, and which lines may wrap.

import { indentService } from "@codemirror/language";
import { countColumn, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { isRow, opensBlock } from "./colouring.js";

const ROW = Decoration.line({ class: "row" });
const HANG = 2;
const TAB = 4;

/** Further in after a colon, and back at the edge after an empty line. */
const afterEnter = indentService.of((context, position) => {
  const { text, from } = context.lineAt(position, -1);
  if (!text.trim()) return context.textAfterPos(position).trim() ? null : 0;
  return context.lineIndent(from, -1) + (opensBlock(text) ? context.unit : 0);
});

/** Whether the last thing to happen was that Enter began a line. */
const isNewLine = StateField.define({
  create: () => false,
  update(was, transaction) {
    const { docChanged, selection, newDoc, startState } = transaction;
    if (!docChanged && !selection) return was;
    return transaction.isUserEvent("input") && newDoc.lines > startState.doc.lines;
  },
});

/** Whoever copies from a page types its spaces too, so they take the place of those that Enter gave. */
const ownSpaces = EditorView.inputHandler.of((view, _, to, typed) => {
  const { from, text } = view.state.doc.lineAt(to);
  if (typed !== " " || text.trim() || !view.state.field(isNewLine)) return false;
  view.dispatch({
    changes: { from, to, insert: typed },
    selection: { anchor: from + typed.length },
    userEvent: "input.type",
  });
  return true;
});

export const indenting = [afterEnter, isNewLine, ownSpaces];

/** The style by which a long line goes on further in than it began. @param {string} line */
export const hanging = (line) => `--hang: ${countColumn(line, TAB, line.search(/\S|$/)) + HANG}ch`;

/** A table's row scrolls instead of wrapping, so that its columns line up. */
export const wrapping = [
  EditorView.lineWrapping,
  EditorView.decorations.compute(["doc"], ({ doc }) => {
    const marks = [];
    let from = 0;
    for (const line of doc.iterLines()) {
      if (isRow(line)) marks.push(ROW.range(from));
      else if (/^\s/.test(line))
        marks.push(Decoration.line({ attributes: { style: hanging(line) } }).range(from));
      from += line.length + 1;
    }
    return Decoration.set(marks);
  }),
];
