// Rules and prose outside the editor, in the editor's colours.

import { yamlLanguage } from "@codemirror/lang-yaml";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { allIn, element, fill } from "play/dom.js";
import { prose } from "play/markup.js";
import { isRow, rulesLanguage } from "./colouring.js";
import { hanging } from "./layout.js";

/** @import { Language } from "@codemirror/language" */

/** By the class that Markdown gives a fence. @type {Record<string, Language>} */
const LANGUAGES = {
  "language-rules": rulesLanguage,
  "language-paperfoe": rulesLanguage,
  "language-yaml": yamlLanguage,
};

/**
 * Its lines wrap as the editor's do.
 * @param {string} text
 * @param {Language} language
 */
export function coloured(text, language = rulesLanguage) {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      return element("span", { class: isRow(line) ? "line row" : "line", style: hanging(line) });
    });
  let at = 0;
  highlightCode(
    text,
    language.parser.parse(text),
    classHighlighter,
    (words, style) => lines[at].append(style ? element("span", { class: style }, words) : words),
    () => lines[at++].append("\n"),
  );
  return lines;
}

/** @type {typeof prose} */
export function colouredProse(parts, level) {
  const made = prose(parts, level);
  for (const code of allIn(made, "pre > code")) {
    const language = LANGUAGES[code.className];
    if (language) fill(code, coloured(code.textContent ?? "", language));
  }
  return made;
}

/**
 * Makes the links that lead to pages of the manual do so without leaving this page.
 * @param {HTMLElement} parent
 * @param {(address: string) => void} follow
 */
export function leadLinks(parent, follow) {
  for (const link of allIn(parent, 'a[href^="#manual="]')) {
    link.removeAttribute("target");
    link.addEventListener("click", (event) => {
      event.preventDefault();
      follow(link.getAttribute("href")?.replace("#manual=", "") ?? "");
    });
  }
}
