// The open file. Its text is the Project's: each keystroke goes there, and others' changes come from there.

import { isolateHistory } from "@codemirror/commands";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { element, fill } from "play/dom.js";
import { unpacked } from "../keeping/content.js";
import { complain } from "../shell/dialogs.js";
import { extensionsFor } from "./extensions.js";
import { showRange } from "./marking.js";
import { describeFile, isPicture } from "./other-files.js";
import { changesBetween, docOf, rangeOf } from "./places.js";
import { toolbar } from "./toolbar.js";

/** @import { StateEffect } from "@codemirror/state" */
/** @import { Content } from "../keeping/types.js" */
/** @import { Studio, Whereabouts } from "../types.js" */
/** @import { OpenFile } from "./types.js" */

const HOUR = 3_600_000;

/** Marks a change that the Project has already. */
const followed = Annotation.define();

/** @param {OpenFile} file */
const keyOf = ({ pack, path }) => `${pack ?? ""}:${path}`;

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountEditor(parent, studio) {
  const { project, signals, lanes, closed } = studio;
  const top = element("div", { class: "top" });
  const sheet = element("div", { class: "sheet" });
  const other = element("div", { class: "other stack padded", tabindex: 0, hidden: true });
  const wayOut = element(
    "p",
    { id: "way-out", hidden: true },
    "Tab indents. To leave, press Escape and then Tab.",
  );
  fill(parent, top, sheet, other, wayOut);
  const view = new EditorView({ parent: sheet });
  keepCursorInSight(view);
  letTabPass(view, closed);
  /** The files that were open before. @type {Map<string, {state: EditorState, scroll: StateEffect<unknown>}>} */
  const setAside = new Map();
  /** @type {OpenFile | null} */
  let shown = null;

  /** @param {Whereabouts} where */
  async function open(where) {
    const file = { path: where.path, pack: where.pack ?? null };
    const { path, pack } = file;
    const content = pack
      ? unpacked(await lanes.typing.ask("writing.borrowed", { pack, path }))
      : project.files.get(path);
    if (signals.last.open !== where) return;
    const isFirst = !shown;
    show(file, content);
    signals.tell("opened", where);
    if (sheet.hidden) return;
    if (where.line) showRange(view, rangeOf(view.state.doc, where));
    else if (isFirst || !isFocusLost()) return;
    view.setTabFocusMode(false);
    // On a tablet, the keyboard would rise over what was to be shown.
    if (!matchMedia("(pointer: coarse)").matches) view.focus();
  }

  /**
   * @param {OpenFile} file
   * @param {Content | undefined} content
   */
  function show(file, content) {
    const isText = typeof content === "string" && !isPicture(file.path);
    const inView = shown && !sheet.hidden && keyOf(shown);
    if (isText && inView === keyOf(file)) return follow(content);
    if (inView) setAside.set(inView, { state: view.state, scroll: view.scrollSnapshot() });
    shown = file;
    sheet.hidden = !isText;
    other.hidden = isText;
    fill(top, toolbar(studio, file, isText ? view : null));
    if (!isText) {
      view.setState(EditorState.create());
      return fill(other, describeFile(file, content));
    }
    const earlier = setAside.get(keyOf(file));
    view.setState(earlier?.state ?? stateFor(file, content));
    view.dispatch({ effects: earlier?.scroll ?? EditorView.scrollIntoView(0) });
    follow(content);
  }

  /**
   * @param {OpenFile} file
   * @param {string} text
   */
  function stateFor(file, text) {
    const keeping = EditorView.updateListener.of(({ state, transactions }) => {
      const isTyped = transactions.some((each) => each.docChanged && !each.annotation(followed));
      if (isTyped && !file.pack) project.change([[file.path, state.doc.toString()]], { by: view });
    });
    return EditorState.create({ doc: docOf(text), extensions: [keeping, extensionsFor(studio, file)] });
  }

  /** It is a step of its own, which Undo takes back. @param {string} text */
  function follow(text) {
    const changes = changesBetween(view.state.doc.toString(), text);
    if (!changes.empty)
      view.dispatch({ changes, annotations: [followed.of(true), isolateHistory.of("full")] });
  }

  signals.on("open", (where) => open(where).catch(complain), closed);
  project.signals.on(
    "changed",
    ({ paths, by }) => {
      if (by !== view && shown && !shown.pack && paths.includes(shown.path))
        show(shown, project.files.get(shown.path));
    },
    closed,
  );
  closed.addEventListener("abort", () => view.destroy());
}

/** As when the drawer of files has shut on the button that had it. */
const isFocusLost = () =>
  document.activeElement === document.body || !document.activeElement?.checkVisibility();

/**
 * Whoever comes by Tab may only be passing through, so Tab indents only after some other key or a press.
 * @param {EditorView} view
 * @param {AbortSignal} signal
 */
function letTabPass(view, signal) {
  /** @param {KeyboardEvent} event */
  const heed = ({ key }) => key === "Tab" && !view.hasFocus && view.setTabFocusMode(HOUR);
  addEventListener("keydown", heed, { signal });
  view.dom.addEventListener("pointerdown", () => view.setTabFocusMode(false));
}

/** The list of problems grows upward, and must not cover the line being typed. @param {EditorView} view */
function keepCursorInSight(view) {
  let bottom = 0;
  new ResizeObserver(() => {
    const { head } = view.state.selection.main;
    const [cursor, box] = [view.hasFocus && view.coordsAtPos(head), view.scrollDOM.getBoundingClientRect()];
    const isNewlyCovered = cursor && cursor.top < bottom && cursor.bottom > box.bottom;
    if (isNewlyCovered) view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: 24 }) });
    bottom = box.bottom;
  }).observe(view.scrollDOM);
}
