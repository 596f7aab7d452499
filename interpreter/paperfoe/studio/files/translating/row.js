// One entry: the original on the left, and a field for each form of its translation on the right.

import { button, element, fill, message } from "play/dom.js";
import { faultOf, misplaced, placesIn, stateOf } from "./entries.js";

/** @import { Spot } from "../declarations/messages.js" */
/** @import { WordsRow, WordsView } from "../declarations/translating.js" */

/**
 * @typedef {object} Heeding
 * @property {(row: Row) => void} edited
 * @property {(field: HTMLTextAreaElement, step: number) => void} move
 * @property {(spot: Spot) => void} visit
 */

const LETTERS_IN_A_LINE = 36;

export class Row {
  #heeding;
  #remark;

  /**
   * @param {WordsRow} entry
   * @param {WordsView} view
   * @param {Heeding} heeding
   */
  constructor(entry, { code, forms }, heeding) {
    const name = `entry-${entry.line}`;
    this.entry = entry;
    this.state = stateOf(entry);
    this.#heeding = heeding;
    this.#remark = element("div", { id: `${name}-remark`, class: "remark", "aria-live": "polite" });
    /** @type {HTMLTextAreaElement[]} */
    this.fields = entry.strings.map((string, at) =>
      element(
        "textarea",
        {
          rows: Math.ceil((entry.id.length + 1) / LETTERS_IN_A_LINE),
          lang: code,
          dir: "auto",
          autocapitalize: "off",
          "aria-labelledby": entry.plural ? `${name} ${name}-${at}` : name,
          "aria-describedby": `${name}-notes ${name}-remark`,
          oninput: () => this.#take(),
          onkeydown: (event) => this.#pressed(/** @type {KeyboardEvent} */ (event), this.fields[at]),
        },
        string,
      ),
    );
    const links = entry.spots.map((spot) =>
      button(`${spot.path}:${spot.line}`, () => heeding.visit(spot), { class: "link" }),
    );
    const original = [
      element("p", { id: name, dir: "auto" }, this.#withPlaces(entry.id)),
      entry.plural && element("p", { dir: "auto" }, this.#withPlaces(entry.plural)),
      element("p", { id: `${name}-notes`, class: "notes" }, [...entry.notes, ...entry.comments].join(" ")),
    ];
    const translation = this.fields.map((field, at) => [
      entry.plural && element("span", { id: `${name}-${at}`, class: "notes" }, `For ${forms[at]}`),
      field,
    ]);
    this.element = element(
      "li",
      {},
      element("div", {}, original),
      element("div", {}, translation, this.#remark, element("div", { class: "spots" }, links)),
    );
    this.#judge();
  }

  /** A click on one puts it into the translation. @param {string} text */
  #withPlaces(text) {
    let at = 0;
    const parts = placesIn(text).map(({ 0: place, index }) => {
      const before = text.slice(at, index);
      at = index + place.length;
      const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
      const onclick = () =>
        this.#insert(
          place,
          this.fields.find((field) => field.matches(":focus")),
        );
      return [
        before,
        element("code", { title: "Put this into the translation", onmousedown, onclick }, place),
      ];
    });
    return [parts, text.slice(at)];
  }

  /**
   * @param {string} place
   * @param {HTMLTextAreaElement} field
   */
  #insert(place, field = this.fields[0]) {
    field.focus();
    // Unlike `setRangeText`, this leaves the field's Undo working.
    document.execCommand("insertText", false, place);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLTextAreaElement} field
   */
  #pressed(event, field) {
    const isHeld = event.ctrlKey || event.metaKey;
    const hasLines = this.entry.id.includes("\n");
    if (event.isComposing) return;
    if (event.key === " " && isHeld) {
      const [place] = misplaced(this.entry, field.value).lost;
      if (place) this.#insert(place, field);
    } else if (event.key === "Enter" && (isHeld || !hasLines)) {
      if (isHeld && this.entry.is_fuzzy) this.#take();
      this.#heeding.move(field, event.shiftKey ? -1 : 1);
    } else return;
    event.preventDefault();
  }

  #take() {
    Object.assign(this.entry, { strings: this.fields.map(({ value }) => value), is_fuzzy: false });
    this.state = stateOf(this.entry);
    this.#judge();
    this.#heeding.edited(this);
  }

  #judge() {
    const { entry, state, fields } = this;
    const accept = () => {
      this.#take();
      fields[0].focus();
    };
    const since = entry.previous
      ? `The original has changed. It was: ${entry.previous}`
      : "Not used until you accept it.";
    const remarks = {
      faulty: () => message(faultOf(entry), { class: "bad" }),
      changed: () => [element("p", {}, since), button("Still right", accept)],
      unused: () => element("p", { class: "soft" }, "The rules no longer say this."),
      missing: () => null,
      translated: () => null,
    };
    fill(this.#remark, remarks[state]());
    this.element.className = state;
    for (const field of fields) field.ariaInvalid = String(state === "faulty");
  }
}
