// The box in which a cell is typed, with the names that it may hold under it.

import { element, fill } from "play/dom.js";

/** @import { At } from "./types.js" */

const MOST_LISTED = 60;
/** @type {Record<string, At>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} name */
const loosely = (name) => name.toLowerCase().replace(/[\s_-]+/g, "");

export class CellBox {
  #field = element("textarea", {
    rows: 1,
    "aria-label": "Cell",
    "aria-controls": "cell-offers",
    "aria-autocomplete": "list",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
  });
  #list = element("ul", {
    id: "cell-offers",
    role: "listbox",
    "aria-label": "What it may hold",
    tabindex: -1,
  });
  element = element("div", { class: "cell-box", hidden: true }, this.#field, this.#list);
  /** @type {string[]} */
  #offers = [];
  /** @type {string[]} */
  #listed = [];
  #marked = -1;
  /** Begun by typing over the cell, when the arrow keys leave it, as they do in a spreadsheet. */
  #isQuick = false;
  #isUntouched = true;
  #onDone;

  /**
   * @param {(text: string) => void} onInput
   * @param {(text: string | null, step: At | null) => void} onDone Null text is Escape. With no step, the focus has left.
   */
  constructor(onInput, onDone) {
    this.#onDone = onDone;
    this.#field.addEventListener("input", () => {
      this.#isUntouched = false;
      this.#offer();
      onInput(this.#field.value);
    });
    this.#field.addEventListener("keydown", (event) => this.#press(event));
    this.#field.addEventListener("blur", () => document.hasFocus() && this.finish(null));
    this.#list.addEventListener("pointerdown", (event) => event.preventDefault());
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @type {(cell: HTMLElement, text: string, offers: string[], isQuick: boolean) => void} */
  open(cell, text, offers, isQuick) {
    [this.#offers, this.#isQuick, this.#isUntouched] = [offers, isQuick, true];
    this.#field.value = text;
    this.element.hidden = false;
    this.cover(cell);
    this.#offer();
    this.#field.focus({ preventScroll: true });
    this.#field.setSelectionRange(text.length, text.length);
    this.element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {HTMLElement} cell */
  cover(cell) {
    const [box, frame] = [cell, this.element.parentElement ?? cell].map((each) =>
      each.getBoundingClientRect(),
    );
    const sizes = { left: box.left - frame.left, top: box.top - frame.top, width: box.width };
    for (const [name, pixels] of Object.entries(sizes)) this.element.style.setProperty(name, `${pixels}px`);
    this.#field.style.minHeight = `${box.height}px`;
  }

  /** @param {At | null} step */
  finish(step, isKept = true) {
    if (!this.isOpen) return;
    this.element.hidden = true;
    this.#onDone(isKept ? this.#field.value.trim() : null, step);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, altKey } = event;
    const [step, way] = [STEPS[key], shiftKey ? -1 : 1];
    if (event.isComposing) return;
    if (key === "Escape") this.finish([0, 0], false);
    else if (key === "Enter" && altKey)
      this.#field.setRangeText("\n", this.#field.selectionStart, this.#field.selectionEnd, "end");
    else if (key === "Enter" || key === "Tab") this.#pick(this.#marked, key === "Tab" ? [0, way] : [way, 0]);
    else if (step?.[0] && this.#listed.length)
      this.#mark(Math.min(Math.max(this.#marked + step[0], -1), this.#listed.length - 1));
    else if (step && this.#isQuick && !shiftKey) this.finish(step);
    else return;
    event.preventDefault();
  }

  /** In a list such as `Port, Aft`, only the last part is being chosen. */
  get #parts() {
    const typed = this.#isUntouched ? "" : this.#field.value;
    const before = typed.match(/^.*(?:,|\bor |\bnot |\[) */s)?.[0] ?? "";
    return [before, typed.slice(before.length)];
  }

  #offer() {
    const typed = loosely(this.#parts[1]);
    const fitting = this.#offers.filter((name) => loosely(name).includes(typed));
    const first = fitting.filter((name) => loosely(name).startsWith(typed));
    const isWhole = fitting.length === 1 && fitting[0] === this.#parts[1];
    this.#listed = isWhole ? [] : [...new Set([...first, ...fitting])].slice(0, MOST_LISTED);
    fill(
      this.#list,
      this.#listed.map((name, at) =>
        element("li", { role: "option", id: `offer-${at}`, onclick: () => this.#pick(at, [0, 0]) }, name),
      ),
    );
    this.#list.hidden = !this.#listed.length;
    this.#mark(-1);
  }

  /** @param {number} marked */
  #mark(marked) {
    this.#marked = marked;
    for (const [at, item] of [...this.#list.children].entries()) item.ariaSelected = String(at === marked);
    this.#list.children[marked]?.scrollIntoView({ block: "nearest" });
    this.#field.setAttribute("aria-activedescendant", this.#list.children[marked]?.id ?? "");
  }

  /** @type {(at: number, step: At) => void} */
  #pick(at, step) {
    if (at >= 0) this.#field.value = this.#parts[0] + this.#listed[at];
    this.finish(step);
  }
}
