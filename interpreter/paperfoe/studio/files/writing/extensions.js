// What CodeMirror does for each kind of file.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { gridButtons } from "../grids/buttons.js";
import { pastedCells } from "../grids/pasted-cells.js";
import { litLines } from "../trying/margin.js";
import { rulesLanguage } from "./colouring.js";
import { isRuleFile, offersFor } from "./commands.js";
import { completing } from "./completing.js";
import { AS_TYPED, finding } from "./finding.js";
import { indenting, wrapping } from "./layout.js";
import { hovering } from "./looking-up.js";
import { marking } from "./marking.js";
import { underlining } from "./underlining.js";

/** @import { Extension } from "@codemirror/state" */
/** @import { Studio } from "../types.js" */
/** @import { OpenFile } from "./types.js" */

/**
 * What other parts add to each of the bot's own text files. A file keeps its state while another is open,
 * and its view plugins are made again when it comes back.
 * @type {((studio: Studio, path: string) => Extension)[]}
 */
const ADDITIONS = [litLines, gridButtons, pastedCells];

/**
 * @param {Studio} studio
 * @param {OpenFile} file
 * @returns {Extension}
 */
export function extensionsFor(studio, file) {
  const { path, pack } = file;
  return [
    lineNumbers(),
    history(),
    highlightActiveLine(),
    highlightSpecialChars(),
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({
      ...AS_TYPED,
      tabindex: "0",
      "aria-label": path,
      "aria-describedby": "way-out",
    }),
    marking,
    finding,
    forItsKind(path),
    underlining(studio, file),
    isRuleFile(path) ? [hovering(studio, file), pack ? [] : completing(studio, path)] : [],
    keymap.of(offersFor(studio, file).filter(({ key, isBound }) => key && !isBound)),
    pack ? [readOnly, litLines(studio, path, pack)] : ADDITIONS.map((addition) => addition(studio, path)),
    keymap.of([...defaultKeymap, ...historyKeymap]),
  ];
}

const readOnly = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];

/** After Escape, CodeMirror lets Tab leave. */
const tabIndents = keymap.of([{ key: "Tab", run: indentMore, shift: indentLess }]);

/** @param {string} path */
function forItsKind(path) {
  if (isRuleFile(path))
    return [indenting, rulesLanguage, indentUnit.of("    "), bracketMatching(), wrapping, tabIndents];
  if (/\.(ya?ml|json)$/i.test(path)) return [yaml(), wrapping, tabIndents];
  return /\.[ct]sv$/i.test(path) ? [] : wrapping;
}
