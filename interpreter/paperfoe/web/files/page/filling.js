// A form with an OK button: a record, a new piece, or an event's arguments.

import { numbers } from "./controls.js";
import { button, element, form } from "./dom.js";
import { Form } from "./form.js";
import { MOST_IN_SIGHT } from "./inputs.js";
import { isPointable } from "./pointing.js";
import { complaints } from "./problems.js";

/** @import { FormField, Reply, Usual } from "./messages.js" */
/** @import { Context } from "./types.js" */

/** @typedef {Record<string, string>} Values */

const MOST_KEYS = 7;

export class Filling {
  #form;
  #fields;
  #pointing;
  #narrow;

  /**
   * @param {FormField[]} fields
   * @param {Context} context A tap on the table fills the first choice or point that is empty.
   * @param {object} handlers
   * @param {(values: Values) => Promise<Reply>} handlers.send
   * @param {() => unknown} [handlers.cancel]
   * @param {(values: Values) => Promise<Reply>} [handlers.narrow] Gives the fields as a choice leaves them.
   */
  constructor(fields, { pointing, speech }, { send, cancel, narrow }) {
    const { tr } = speech;
    this.#fields = fields.map(keyed);
    this.#pointing = pointing;
    this.#narrow = narrow;
    this.#form = new Form("filling", this.#fields, speech, (name, _, isDone) => {
      this.#form.complain(name, []);
      // A typed field is done when OK is tapped, and a request then would swallow that tap.
      if (isDone && this.element.querySelector("input[type=text]:focus") === null) this.#moveOn(name);
    });
    const submit = async () => {
      const { field, problems } = await send(this.#values);
      if (!field) return;
      this.#form.complain(field, complaints(problems));
      this.#form.bringIntoSight(field);
    };
    const buttons = [cancel && button(tr("Cancel"), cancel), element("button", { class: "go" }, tr("OK"))];
    const foot = element("div", { class: "submit" }, buttons);
    const end = element("span", { class: "end" });
    this.element = form(submit, this.#form.parts, foot, end);
    this.element.classList.add("filling");
    // OK stays in sight, and so may lie over the last fields.
    new IntersectionObserver((seen) => foot.classList.toggle("more", !seen.at(-1)?.isIntersecting)).observe(
      end,
    );
    this.#point();
  }

  /** @returns {Values} */
  get #values() {
    const held = this.#fields.flatMap(({ name, usual }) => (usual ? [[name, usual.words]] : []));
    return { ...Object.fromEntries(held), ...this.#form.changed };
  }

  /** Each field that is filled in, with its words. */
  get held() {
    const values = this.#values;
    return this.#fields.flatMap((field) => (values[field.name] ? { field, words: values[field.name] } : []));
  }

  #point() {
    const values = this.#values;
    const next = this.#fields.find((field) => isPointable(field) && !values[field.name]);
    this.#pointing.want(next, (words) => next && this.#put(next.name, words));
  }

  /**
   * @param {string} name
   * @param {string} words
   */
  #put(name, words) {
    delete this.#form.changed[name];
    this.#draw(this.#fields.map((field) => (field.name === name ? holding(field, words) : field)));
    this.#moveOn(name);
  }

  /** @param {string} name The field that has been filled in. */
  async #moveOn(name) {
    const at = this.#fields.findIndex((field) => field.name === name);
    const isChoice = this.#fields[at].options.includes(this.#values[name]);
    const narrowed = isChoice && at + 1 < this.#fields.length && (await this.#narrow?.(this.#values))?.form;
    if (!this.element.isConnected) return;
    if (narrowed)
      this.#draw(narrowed.map((field, place) => this.#narrowed(this.#fields[place], keyed(field))));
    this.#point();
    if (isChoice && this.#fields[at + 1]) this.#form.bringIntoSight(this.#fields[at + 1].name);
  }

  /**
   * What it holds is kept, unless that is no longer offered.
   * @param {FormField} was
   * @param {FormField} field
   */
  #narrowed(was, field) {
    if (field.legal === was.legal && `${field.options}` === `${was.options}`) return was;
    const words = this.#values[field.name];
    delete this.#form.changed[field.name];
    const isGone = !words || (was.options.includes(words) && !field.options.includes(words));
    return isGone ? field : holding(field, words);
  }

  /** @param {FormField[]} fields */
  #draw(fields) {
    this.#fields = fields;
    this.#form.follow(fields);
  }
}

/** Whether the whole form is a single tap, and so needs no OK. @param {FormField[]} fields */
export function isOneTap(fields) {
  const [{ options, open, many }] = fields.map(keyed);
  return fields.length === 1 && !open && !many && options.length > 0 && options.length <= MOST_IN_SIGHT;
}

/**
 * @param {FormField} field
 * @param {string | undefined} words
 * @returns {FormField}
 */
export function holding(field, words) {
  if (!words) return { ...field, usual: null };
  /** @type {Usual} */
  const usual = { words, is_none: words === "none" };
  if (field.control !== "point") return { ...field, usual };
  // Its own two fields give JSON, and the board gives `x, y`.
  const point = words.startsWith("{") ? Object.values(JSON.parse(words)) : words.split(", ");
  return { ...field, usual: { ...usual, point } };
}

/** A number with few values is one tap, like a choice. @param {FormField} field */
function keyed(field) {
  const options = field.control === "number" && !field.many && numbers(field, MOST_KEYS);
  return options ? { ...field, options } : field;
}
