// The page's own words, lists and numbers, in the language of one game. With no translation they are as written.
// `.ci/catalogues.py` finds the words by these functions' names, so they must be written out in the call.

/** @import { LanguageView } from "./messages.js" */
/** @typedef {Record<string, string | number>} Values */

/** @type {LanguageView} */
const ENGLISH = { code: "en", direction: "ltr", words: {} };
const PLACES = /\{\{|\}\}|\{([^{}]*)\}/g;
/** As Python writes them. @type {Intl.NumberFormatOptions} */
const NUMBERS = { useGrouping: "min2", maximumFractionDigits: 6, numberingSystem: "latn" };

export class Speech {
  #language = ENGLISH;
  #formats = formatsFor(ENGLISH.code);
  /** @type {(() => unknown)[]} */
  #followers = [];

  get language() {
    return this.#language;
  }

  get isOriginal() {
    return this.#language.code === ENGLISH.code;
  }

  /** @param {LanguageView} language */
  adopt({ code, direction, words }) {
    const language = { code, direction, words };
    if (JSON.stringify(language) === JSON.stringify(this.#language)) return false;
    [this.#language, this.#formats] = [language, formatsFor(code)];
    for (const follower of this.#followers) follower();
    return true;
  }

  /** For words that stay on the screen. @param {() => unknown} write Called now, and after each change. */
  follow(write) {
    this.#followers.push(write);
    write();
  }

  /** @type {(words: string, values?: Values) => string} */
  tr = (words, values) => this.#filled(this.#language.words[words]?.other ?? words, values);

  /** For words with several meanings. @type {(meaning: string, words: string, values?: Values) => string} */
  trIn = (meaning, words, values) =>
    this.#filled(this.#language.words[`${meaning}\u0004${words}`]?.other ?? words, values);

  /** The count fills the place `{count}`. @type {(one: string, many: string, count: number, values?: Values) => string} */
  trCount = (one, many, count, values) => {
    const forms = this.#language.words[one];
    const found = forms?.[this.#formats.plurals.select(count)] ?? forms?.other;
    return this.#filled(found ?? (count === 1 ? one : many), { count, ...values });
  };

  /** `A, B and C`. @param {string[]} items */
  list = (items) => this.#formats.lists.format(items);

  /** @param {number} value */
  number = (value) => (this.isOriginal ? String(value) : this.#formats.numbers.format(value));

  /** As it is typed into a field. @param {number} value */
  figure = (value) => (this.hasDecimalComma ? String(value).replace(".", ",") : String(value));

  /** @param {number[]} point */
  point = (point) => {
    const values = point.map((value) => this.number(Number(value.toFixed(2))));
    return values.join(values.some((value) => value.includes(",")) ? "; " : ", ");
  };

  /** English has many ways with a date, so the original leaves that to the browser. @param {number} when */
  time = (when) =>
    new Date(when).toLocaleString(this.isOriginal ? [] : this.#formats.locales, {
      dateStyle: "medium",
      timeStyle: "short",
    });

  get hasDecimalComma() {
    return this.#formats.numbers.format(0.5).includes(",");
  }

  /** @type {(template: string, values?: Values) => string} */
  #filled(template, values = {}) {
    return template.replace(PLACES, (whole, name) => {
      const value = name === undefined ? whole[0] : values[name];
      return typeof value === "number" ? this.number(value) : value;
    });
  }
}

/** For a designer's controls, which are never translated. */
export const ORIGINAL = new Speech();

/**
 * A language that the browser lacks counts and lists as English does, as it would in Python.
 * @param {string} code
 */
function formatsFor(code) {
  const locales = [isWellFormed(code) ? code : code.split("-")[0], "en-GB"];
  return {
    locales,
    plurals: new Intl.PluralRules(locales),
    lists: new Intl.ListFormat(code === ENGLISH.code ? "en-GB" : locales),
    numbers: new Intl.NumberFormat(locales, NUMBERS),
  };
}

/** A file may be named `de-AT-DE.po`, which `Intl` refuses. @param {string} code */
function isWellFormed(code) {
  try {
    return Boolean(Intl.getCanonicalLocales(code));
  } catch {
    return false;
  }
}
