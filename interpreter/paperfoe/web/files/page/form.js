// Several values that are given together, each under its question and its line of help.

import { element, fill, message } from "./dom.js";
import { inputFor } from "./inputs.js";

/** @import { FormField } from "./messages.js" */
/** @import { Speech } from "./speech.js" */

/**
 * @callback OnChange
 * @param {string} name
 * @param {string} words
 * @param {boolean} isDone Whether the player has finished with that field, and is not in mid-word.
 * @returns {unknown}
 */

export class Form {
  /** The words of each field that the player has changed. The others keep their exact values. */
  changed = /** @type {Record<string, string>} */ ({});
  /** @type {Map<string, HTMLElement>} */
  #complaints = new Map();
  #fields;
  #make;
  #speech;

  /**
   * @param {string} id Its fields' ids start with this.
   * @param {FormField[]} fields
   * @param {Speech} speech
   * @param {OnChange} onChange
   */
  constructor(id, fields, speech, onChange) {
    this.#speech = speech;
    this.#fields = fields;
    this.#make = (/** @type {FormField} */ field, /** @type {number} */ at) =>
      this.#field(field, `${id}-${at}`, onChange);
    this.parts = fields.map(this.#make);
  }

  /** A field that the player has not touched may depend on one that they have. @param {FormField[]} fields */
  follow(fields) {
    for (const [at, field] of fields.entries()) {
      const isSame = JSON.stringify(field) === JSON.stringify(this.#fields[at]);
      if (isSame || Object.hasOwn(this.changed, field.name)) continue;
      const made = this.#make(field, at);
      this.parts[at]?.replaceWith(made);
      this.parts[at] = made;
    }
    this.#fields = fields;
  }

  /**
   * Beside that field. With no words, it is well again.
   * @param {string} name
   * @param {string[]} words
   */
  complain(name, words) {
    const complaint = this.#complaints.get(name);
    const paragraphs = words.map((text) => message(text));
    if (complaint) fill(complaint, paragraphs);
  }

  /** @param {string} name */
  bringIntoSight(name) {
    this.#complaints.get(name)?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {FormField} field
   * @param {string} id
   * @param {OnChange} onChange
   */
  #field(field, id, onChange) {
    const { name, text, about } = field;
    const input = inputFor(field, {
      id,
      speech: this.#speech,
      refuse: (words) => this.complain(name, words),
    });
    const complaint = element("div", { class: "complaint", role: "alert" });
    /** @param {Event} event */
    const heed = ({ type }) => {
      this.changed[name] = input.words();
      onChange(name, this.changed[name], type === "change");
    };
    this.#complaints.set(name, complaint);
    return element(
      "fieldset",
      { oninput: heed, onchange: heed, "aria-describedby": about !== "" && `${id}-about` },
      element("legend", { id, dir: "auto" }, text),
      about && element("p", { id: `${id}-about`, class: "hint", dir: "auto" }, about),
      input.parts,
      complaint,
    );
  }
}
