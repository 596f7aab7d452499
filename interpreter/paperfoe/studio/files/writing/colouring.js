// Colours for rule text. They go by the look of each line, so they need no Python and never lag.

import { StreamLanguage } from "@codemirror/language";
import { ALWAYS_KEYWORD, DECLARING, KEYWORDS, LINE_WORDS } from "./words.js";

/** @typedef {{text: string, end: number, style: string | null}} Token */

const WORD = /^[\p{L}\p{M}\p{N}_]+$/u;
const NUMBER = /^(\d*d\d+|\d+(\.\d+)?)$/i;
const QUOTE = /^["“”„]/;
const IN_CODE = /#.*|["“„](\\.|\{[^{}]*\}|[^"“”])*["“”]?|\d+\.\d+|[\p{L}\p{M}\p{N}_]+|\S/gu;
const IN_WORDS = /\{\{|\\.|\{[^{}]*\}|\||[\p{L}\p{M}\p{N}_]+|\S/gu;
const PHRASES =
  /^(each turn|stop (with|repeating)|shuffle all|given (rolls|answers|cards|facts)|of (text|number|point))$/;
const BEFORE_A_VALUE = /^(prefer|expect|given|assume|move|than|with|of|by|most|least|under)$/;
const VALUES = ["yes", "no", "none"];

/** @type {StreamLanguage<{waiting: Token[]}>} */
export const rulesLanguage = StreamLanguage.define({
  name: "paperfoe",
  startState: () => ({ waiting: /** @type {Token[]} */ ([]) }),
  token(stream, state) {
    if (stream.sol()) state.waiting = tokensOf(stream.string).reverse();
    const token = state.waiting.pop();
    stream.pos = token?.end ?? stream.string.length;
    return token?.style ?? null;
  },
  languageData: { commentTokens: { line: "#" } },
});

/** @param {string} line */
export const isRow = (line) => /^\s*\|/.test(line);

/** Whether the lines after it go further in. @param {string} line */
export const opensBlock = (line) =>
  !isRow(line) &&
  cut(line, IN_CODE)
    .filter(({ text }) => text[0] !== "#")
    .at(-1)?.text === ":";

/** Each takes in the spaces before it. @param {string} line */
function tokensOf(line) {
  if (isRow(line)) return inWords(line, 0, null);
  const tokens = cut(line, IN_CODE);
  const isAtEdge = /^\S/.test(line);
  tokens.forEach((token, at) => {
    token.style = styleOf(tokens, at, isAtEdge);
  });
  return tokens.flatMap((token) =>
    token.style === "string" ? inWords(token.text, token.end - token.text.length, "string") : token,
  );
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @returns {Token[]}
 */
const cut = (text, pattern, start = 0) =>
  [...text.matchAll(pattern)].map(({ 0: text, index }) => ({
    text,
    end: start + index + text.length,
    style: null,
  }));

/**
 * A text, or a table's row. A cell may hold plain words, so none there is taken for a keyword.
 * @param {string} words
 * @param {number} start
 * @param {"string" | null} usual
 */
function inWords(words, start, usual) {
  return cut(words, IN_WORDS, start).map(({ text, end }) => {
    const inRow = text === "|" ? "punctuation" : NUMBER.test(text) ? "number" : null;
    return { text, end, style: /^\{.*\}$/.test(text) ? "labelName" : (usual ?? inRow) };
  });
}

/**
 * @param {Token[]} tokens Those before `at` have their styles.
 * @param {number} at
 * @param {boolean} isAtEdge
 */
function styleOf(tokens, at, isAtEdge) {
  const { text } = tokens[at];
  const word = text.toLowerCase();
  if (text[0] === "#") return "comment";
  if (QUOTE.test(text)) return "string";
  if (NUMBER.test(text)) return "number";
  if (!WORD.test(text) || tokens[at - 1]?.text === ".") return null;
  if (isReserved(text)) return VALUES.includes(word) ? "atom" : "keyword";
  if (isAtEdge && at <= 2 && tokens.slice(0, at).every(declares)) {
    if (DECLARING.includes(word) && (at === 0 || WORD.test(tokens[at + 1]?.text ?? ""))) return "keyword";
    if (at && !/^(cards|pieces)$/i.test(tokens[at - 1].text)) return "variableName.definition";
  }
  return KEYWORDS.includes(word) && isKeywordHere(tokens, at) ? "keyword" : null;
}

/** @param {string} text */
const isReserved = (text) => Object.hasOwn(ALWAYS_KEYWORD, text);

/** @param {Token} token */
const declares = ({ text, style }) => style === "keyword" && DECLARING.includes(text.toLowerCase());

/**
 * Most keywords may also be names, as `size` may, and only the parser can be sure which is meant.
 * But a name never stands right beside another value.
 * @param {Token[]} tokens
 * @param {number} at
 */
function isKeywordHere(tokens, at) {
  const { text } = tokens[at];
  const [before = "", after = "", next = ""] = [at - 1, at + 1, at + 2].map((each) => tokens[each]?.text);
  const word = text.toLowerCase();
  if (after === "." || (after === ":" && WORD.test(next))) return false;
  if (text.length > 1 && text === text.toUpperCase()) return true;
  if (!before) return LINE_WORDS.includes(word) ? !/^[=(]/.test(after) : startsValue(after);
  if (text !== word) return /^on$/i.test(before);
  if (tokens[at - 1].style === "keyword") return followsKeyword(word, before.toLowerCase(), after);
  if (WORD.test(before) || /^[)\]"“„]/.test(before) || startsValue(after)) return true;
  // A type, or a mark such as `, clamped`.
  const isDeclaration = !/^choice$/i.test(tokens[0].text) && !isReserved(tokens[0].text);
  return (
    isDeclaration && (before === ":" ? /^($|[,=#)])/ : /^($|[,:#])/).test(after) && /^[:,]$/.test(before)
  );
}

/**
 * @param {string} word
 * @param {string} lead
 * @param {string} after
 */
function followsKeyword(word, lead, after) {
  if (PHRASES.test(`${lead} ${word}`)) return lead !== "given" || after !== "=";
  if (!isReserved(lead) && !BEFORE_A_VALUE.test(lead)) return after !== "(";
  return /^(of|than|most|least)$/.test(after) || startsValue(after);
}

/** @param {string} text */
const startsValue = (text) => QUOTE.test(text) || (WORD.test(text) && !isReserved(text));
