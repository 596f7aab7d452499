// The stretch that a link has led to stays marked, until the designer types or clicks.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const LINE = Decoration.line({ class: "sought" });
/** @type {import("@codemirror/state").StateEffectType<{from: number, to: number}>} */
const sought = StateEffect.define();

export const marking = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection, newDoc }) {
    const range = effects.find((effect) => effect.is(sought))?.value;
    if (!range) return docChanged || selection ? Decoration.none : marks;
    const [first, last] = [newDoc.lineAt(range.from).number, newDoc.lineAt(range.to).number];
    return Decoration.set(
      Array.from({ length: last - first + 1 }, (_, at) => LINE.range(newDoc.line(first + at).from)),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {EditorView} view
 * @param {{from: number, to: number}} range
 */
export function showRange(view, range) {
  const scrolling = EditorView.scrollIntoView(range.from, { y: "center", xMargin: 80 });
  view.dispatch({ selection: { anchor: range.from }, effects: [sought.of(range), scrolling] });
}
