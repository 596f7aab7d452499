// Two versions of a file, side by side.

import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { element } from "play/dom.js";
import { describeFile, isPicture } from "../writing/other-files.js";

/** @import { Version } from "./types.js" */
/** @typedef {{label: string, version: Version | null}} Side */

/**
 * @param {string} path
 * @param {Side} left
 * @param {Side} right
 * @param {AbortSignal} closed
 */
export function sideBySide(path, left, right, closed) {
  const sides = [left, right];
  const headings = sides.map(({ label, version }) =>
    element("strong", {}, label, !version && ": no such file"),
  );
  const shown = element("div", {
    class: "versions",
    tabindex: 0,
    role: "group",
    "aria-label": `Two versions of ${path}`,
  });
  if (sides.every(({ version }) => !version || typeof version.content === "string")) {
    const [a, b] = sides.map(textSide);
    const view = new MergeView({ a, b, parent: shown, root: document, collapseUnchanged: { margin: 2 } });
    closed.addEventListener("abort", () => view.destroy());
  } else {
    shown.append(
      element(
        "div",
        { class: "pair" },
        sides.map(({ version }) => otherSide(path, version)),
      ),
    );
  }
  const isAlike = left.version?.content === right.version?.content;
  return element(
    "div",
    { class: "comparison wide" },
    isAlike &&
      element("p", { class: "soft" }, "The words are the same. Only the way that they were saved differs."),
    element("div", { class: "pair" }, headings),
    shown,
  );
}

/** @param {Side} side */
const textSide = ({ label, version }) => ({
  doc: String(version?.content ?? ""),
  extensions: [
    lineNumbers(),
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ],
});

/**
 * @param {string} path
 * @param {Version | null} version
 */
function otherSide(path, version) {
  // As another pack's file, it comes without advice on how to use it.
  const picture = version && isPicture(path) && describeFile({ path, pack: "earlier" }, version.bytes);
  const size = version && element("p", { class: "soft" }, `${version.bytes.length.toLocaleString()} bytes`);
  return element("div", {}, picture, size);
}
