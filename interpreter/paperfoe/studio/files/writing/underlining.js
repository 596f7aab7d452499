// The open file's problems, underlined and in the margin.

import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { keymap, ViewPlugin } from "@codemirror/view";
import { element, message } from "play/dom.js";
import { checkOf } from "./checking.js";
import { mover } from "./places.js";
import { problemKeys } from "./problems.js";

/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { Studio } from "../types.js" */
/** @import { Known, OpenFile } from "./types.js" */

/** @type {Record<string, Diagnostic["severity"]>} */
const SEVERITIES = { error: "error", warning: "warning", note: "info" };

/**
 * @param {Studio} studio
 * @param {OpenFile} file
 */
export function underlining(studio, file) {
  const following = ViewPlugin.define((view) => {
    const [check, gone] = [checkOf(studio), new AbortController()];
    const draw = () => {
      const found = diagnostics(studio, file, view.state.doc.toString(), check.last.standing?.known ?? []);
      if (!gone.signal.aborted) view.dispatch(setDiagnostics(view.state, found));
    };
    // Between results, CodeMirror itself moves the marks along with the text.
    check.on("standing", ({ checked, retry }) => (checked || retry) && draw(), gone.signal);
    queueMicrotask(draw);
    return { destroy: () => gone.abort() };
  });
  return [following, lintGutter(), keymap.of([{ key: "F8", run: nextDiagnostic }])];
}

/**
 * @param {Studio} studio
 * @param {OpenFile} file
 * @param {string} text
 * @param {Known[]} known
 * @returns {Diagnostic[]}
 */
function diagnostics(studio, { pack, path }, text, known) {
  /** @type {Map<string, ReturnType<typeof mover>>} */
  const movers = new Map();
  return known.flatMap((each) => {
    const { spot, severity, hint, message: words } = each.trouble;
    const checked = pack ? text : each.files.get(path);
    if (spot?.path !== path || spot.pack !== pack || typeof checked !== "string") return [];
    const move = movers.get(checked) ?? mover(checked, text);
    movers.set(checked, move);
    // A problem with a whole block is marked on its first line, so that the block can still be read.
    const range = move(
      spot.end_line > spot.line ? { ...spot, end_line: spot.line, end_column: Infinity } : spot,
    );
    const renderMessage = () => {
      const keys = element("div", { class: "keys" }, problemKeys(studio, () => each).reverse());
      return element(
        "div",
        { class: "told" },
        message(words),
        hint && message(hint, { class: "soft" }),
        keys,
      );
    };
    return { ...range, severity: SEVERITIES[severity], message: words, renderMessage };
  });
}
