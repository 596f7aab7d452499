// Choosing what a sweep varies, and over which values.

import { element } from "play/dom.js";
import { offer } from "./fields.js";
import { labelled } from "./pieces.js";

/** @import { Tunable } from "../declarations/knowing.js" */

const GROUPS = { option: "Options", define: "Values in the rules", fact: "Other facts" };
const MOST_STEPS = 10;

export class Dial {
  /** @type {Tunable[]} */
  #all = [];
  #select = element("select", { onchange: () => this.#suggest() });
  #ends = [0, 1, 2].map(() => element("input", { type: "number", step: "any", required: true }));
  #range = element(
    "fieldset",
    { class: "pair", "aria-label": "Values to try" },
    ["From", "To", "In steps of"].map((label, at) => labelled(label, this.#ends[at])),
  );
  element = element(
    "div",
    { class: "stack" },
    labelled("Try different values of", this.#select),
    this.#range,
  );

  /** @param {Tunable[]} all */
  offer(all) {
    const [isFirst, before] = [!this.#select.length, this.#select.value];
    this.#all = all;
    /** @type {Parameters<typeof offer>[1]} */
    const groups = Object.entries(GROUPS).map(([wanted, title]) => [
      title,
      all.filter(({ kind }) => kind === wanted).map(({ name }) => [name, name]),
    ]);
    offer(this.#select, [["", [["", "Nothing: play the bot as it is"]]], ...groups]);
    this.element.hidden = !all.length;
    if (isFirst || before !== this.#select.value) this.#suggest();
  }

  get chosen() {
    const [from, to, by] = this.#ends.map(({ valueAsNumber }) => valueAsNumber);
    const tunable = this.#tunable;
    return tunable && { name: tunable.name, values: tunable.is_number ? `${from} to ${to} by ${by}` : null };
  }

  get #tunable() {
    return this.#all.find(({ name }) => name === this.#select.value);
  }

  #suggest() {
    const tunable = this.#tunable;
    this.#range.hidden = this.#range.disabled = !tunable?.is_number;
    if (!tunable?.is_number) return;
    for (const [at, number] of rangeFor(tunable).entries())
      this.#ends[at].value = String(Number(number.toPrecision(10)));
  }
}

/** All of a short range, or else a few steps to each side of its present value. @param {Tunable} tunable */
function rangeFor({ now, low, high }) {
  if (low !== null && high !== null && Number.isInteger(now ?? low) && high - low > 1) {
    if (high - low <= MOST_STEPS || now === null) return [low, high, Math.ceil((high - low) / MOST_STEPS)];
  }
  const middle = now ?? (low ?? 0) + 2;
  const size = 10 ** Math.floor(Math.log10(Math.abs(middle) / 2 || 1));
  const step = Number.isInteger(middle) ? Math.max(size, 1) : size;
  const least = low ?? (middle >= 0 ? 0 : Number.NEGATIVE_INFINITY);
  return [
    Math.max(middle - 3 * step, least),
    Math.min(middle + 3 * step, high ?? Number.POSITIVE_INFINITY),
    step,
  ];
}
