// Which language the player wants, and the menu in which they say so.

import { element, fill, shape } from "./dom.js";

/** @import { Context } from "./types.js" */

const GLOBE = "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0h20M12 2c-6 5-6 15 0 20c6-5 6-15 0-20";

/** A choice overrules the `--language` under which it was made, and no other. @param {string | null} start */
const keyOf = (start) => `paperfoe language ${start ?? ""}`.trim();

/**
 * The most wanted first.
 * @param {string | null} start
 * @param {string | undefined} chosen What the player has picked just now. It is kept for their next visit.
 */
export function wantedLanguages(start, chosen) {
  let earlier = null;
  try {
    earlier = localStorage.getItem(keyOf(start));
    if (chosen) localStorage.setItem(keyOf(start), chosen);
  } catch (error) {
    console.warn(error);
  }
  return [chosen ?? earlier, start, ...navigator.languages].filter((code) => code !== null);
}

/**
 * As `best_code` in languages.py does, for the screens that come before Python.
 * @param {string[]} wanted
 * @param {string[]} offered
 */
export function bestCode(wanted, offered) {
  /** @type {(general: string, special: string) => boolean} */
  const leadsTo = (general, special) => `${special}-`.toLowerCase().startsWith(`${general.toLowerCase()}-`);
  return wanted
    .flatMap((code) => [
      ...offered.filter((one) => leadsTo(one, code)).sort((one, other) => other.length - one.length),
      ...offered.filter((one) => leadsTo(code.split("-")[0], one)),
    ])
    .at(0);
}

/** A globe and each language's own name, so that it can be found by a player who reads nothing else here. */
export class LanguageMenu {
  #select = element("select");
  element = element(
    "label",
    { class: "language", hidden: true },
    shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d: GLOBE })),
    this.#select,
  );
  #drawn = "";
  #speech;

  /** @param {Context} context */
  constructor({ speech, speak }) {
    const { tr } = speech;
    this.#speech = speech;
    this.#select.addEventListener("change", () => speak(this.#select.value));
    speech.follow(() => this.#select.setAttribute("aria-label", tr("Language")));
  }

  /** @param {Record<string, string>} languages */
  draw(languages) {
    const all = Object.entries(languages);
    this.element.hidden = all.length < 2;
    // New options would close the menu under the player's finger.
    if (this.#drawn !== JSON.stringify(all))
      fill(
        this.#select,
        all.length > 1 && all.map(([code, name]) => element("option", { value: code, lang: code }, name)),
      );
    this.#drawn = JSON.stringify(all);
    this.#select.value = this.#speech.language.code;
  }
}
