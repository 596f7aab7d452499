// The names and keywords that could come next.

import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { element, message } from "play/dom.js";
import { placeOf } from "./places.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Suggestion } from "../declarations/writing.js" */
/** @import { Studio } from "../types.js" */

const NAME = /[\p{L}\p{M}\p{N}_]*/u;
const ONLY_NAME = /^[\p{L}\p{M}\p{N}_]*$/u;
/** Among those that match equally well, CodeMirror goes by a boost of up to this. */
const TOP_BOOST = 99;

/**
 * None is chosen until an arrow or Tab is pressed, so Enter after a finished word starts a new line.
 * @param {Studio} studio
 * @param {string} path
 */
export function completing({ lanes }, path) {
  /** @param {CompletionContext} context */
  async function suggest(context) {
    const { state, pos, explicit } = context;
    const from = context.matchBefore(NAME)?.from ?? pos;
    const isBegun = /\p{L}|_/u.test(state.sliceDoc(from, pos)) && !/\d/.test(state.sliceDoc(from, from + 1));
    if (!explicit && !isBegun && !/[.{]/.test(state.sliceDoc(pos - 1, pos))) return null;
    const outdated = new AbortController();
    context.addEventListener("abort", () => outdated.abort(), { onDocChange: true });
    const asking = lanes.typing.ask(
      "writing.complete",
      { path, ...placeOf(state.doc, pos) },
      { skip: outdated.signal },
    );
    // Whatever keeps it from answering is in the list of problems.
    const found = await asking.catch(() => null);
    return (
      found && { from, options: found.items.map(option), validFor: found.is_partial ? undefined : ONLY_NAME }
    );
  }
  return [
    autocompletion({ override: [suggest], selectOnOpen: false, icons: false, interactionDelay: 0 }),
    Prec.high(keymap.of([{ key: "Tab", run: takeFirst }])),
  ];
}

/**
 * @param {Suggestion} suggestion
 * @param {number} rank
 */
function option({ label, kind, detail, help }, rank) {
  const info = help ? () => element("div", { class: "told" }, message(help)) : undefined;
  return {
    label,
    type: kind,
    detail: detail ?? undefined,
    info,
    boost: Math.max(TOP_BOOST - rank, -TOP_BOOST),
  };
}

/** @param {EditorView} view */
function takeFirst(view) {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}
