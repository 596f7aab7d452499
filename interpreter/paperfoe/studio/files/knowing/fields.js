// Facts to fill in, with the controls of the player's page. One that is left alone is not given.

import { button, element, fill, message } from "play/dom.js";
import { inputFor } from "play/inputs.js";
import { ORIGINAL } from "play/speech.js";

/** @import { FormField } from "play/messages.js" */

let made = 0;

export class Fields {
  /** The words for each that the designer has filled in, by its name. @type {Map<string, string>} */
  #given = new Map();
  /** @type {Map<string, {shape: string, element: HTMLElement}>} */
  #drawn = new Map();
  #onChange;

  /** @param {() => unknown} onChange */
  constructor(onChange = () => {}) {
    this.#onChange = onChange;
  }

  get given() {
    return Object.fromEntries(this.#given);
  }

  /** Forgets what was given for any other. @param {FormField[]} fields */
  keepOnly(fields) {
    const names = new Set(fields.map(({ name }) => name));
    for (const name of this.#drawn.keys()) {
      if (names.has(name)) continue;
      this.#given.delete(name);
      this.#drawn.delete(name);
    }
  }

  /**
   * A field that has not changed is left as it is, since the designer may be typing in it.
   * @param {HTMLElement} parent
   * @param {FormField[]} fields
   */
  show(parent, fields) {
    const elements = fields.map((field) => {
      const shape = JSON.stringify(field);
      const known = this.#drawn.get(field.name);
      return known?.shape === shape ? known.element : this.#draw(field);
    });
    for (const old of [...parent.children]) if (!elements.some((each) => each === old)) old.remove();
    for (const [at, each] of elements.entries())
      if (parent.children[at] !== each) parent.insertBefore(each, parent.children[at] ?? null);
  }

  /** @param {FormField} field */
  #draw(field) {
    const { name, text, about } = field;
    const id = `know-field-${made++}`;
    const words = this.#given.get(name);
    const complaint = element("div", { class: "bad", role: "alert" });
    const refuse = (/** @type {string[]} */ all) =>
      fill(
        complaint,
        all.map((each) => message(each)),
      );
    const input = inputFor(words === undefined ? field : { ...field, usual: usualOf(field, words) }, {
      id,
      refuse,
      speech: ORIGINAL,
    });
    const clear = () => {
      this.#given.delete(name);
      const fresh = this.#draw(field);
      fieldset.replaceWith(fresh);
      /** @type {HTMLElement | null} */ (fresh.querySelector("input, select"))?.focus();
      this.#onChange();
    };
    const clearKey = button(field.usual ? "Reset" : "Clear", clear, {
      class: "link clear",
      "aria-describedby": id,
      hidden: words === undefined,
    });
    const oninput = () => {
      const typed = input.words();
      if (typed.trim()) this.#given.set(name, typed);
      else this.#given.delete(name);
      clearKey.hidden = false;
      refuse([]);
      this.#onChange();
    };
    const fieldset = element(
      "fieldset",
      { oninput },
      element("legend", { id }, text),
      about && element("p", { class: "hint" }, about),
      input.parts,
      clearKey,
      complaint,
    );
    this.#drawn.set(name, { shape: JSON.stringify(field), element: fieldset });
    return fieldset;
  }
}

/**
 * @param {FormField} field
 * @param {string} words
 */
function usualOf({ control }, words) {
  const is_none = words === "none";
  return {
    words,
    is_none,
    point: control === "point" && !is_none ? Object.values(JSON.parse(words)).map(String) : undefined,
  };
}

/**
 * Keeps what is chosen, if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {[title: string, options: [value: string, label: string][]][]} groups Options with no title stand alone.
 */
export function offer(select, groups) {
  const shape = JSON.stringify(groups);
  if (select.dataset.shape === shape) return;
  select.dataset.shape = shape;
  const chosen = select.value;
  fill(
    select,
    groups.map(([title, pairs]) => {
      const options = pairs.map(([value, label]) =>
        element("option", { value, selected: value === chosen }, label),
      );
      return title ? options.length > 0 && element("optgroup", { label: title }, options) : options;
    }),
  );
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} scenarios
 */
export function offerScenarios(select, scenarios) {
  offer(select, [
    ["", [["", "No scenario"]]],
    ["", scenarios.map((name) => [name, name])],
  ]);
  if (select.parentElement) select.parentElement.hidden = !scenarios.length;
}
