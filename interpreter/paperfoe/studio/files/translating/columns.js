// A translation's entries, with what picks among them and says how much is done.

import { button, counted, element, fill } from "play/dom.js";
import { complain, notify } from "../shell/dialogs.js";
import { renew } from "./adding.js";
import { keyOf } from "./entries.js";
import { Row } from "./row.js";

/** @import { Spot } from "../declarations/messages.js" */
/** @import { WordsView } from "../declarations/translating.js" */
/** @import { Studio } from "../types.js" */
/** @import { State } from "./entries.js" */
/** @import { Saver } from "./saving.js" */

/** @type {Record<string, State[]>} */
const FILTERS = {
  All: ["missing", "faulty", "changed", "translated", "unused"],
  "To do": ["missing", "faulty", "changed"],
  Changed: ["changed"],
};

export class Columns {
  /** @type {Row[]} */
  #rows = [];
  /** @type {WordsView | null} */
  #view = null;
  #studio;
  #saver;
  #visit;
  #filter = "All";
  #title = element("h2");
  #done = element("span", { role: "status" });
  #bar = element("progress", { "aria-label": "How much is translated" });
  #behind = element("p", { class: "behind", hidden: true });
  #search = element("input", {
    type: "search",
    placeholder: "Find",
    "aria-label": "Find",
    oninput: () => this.#pick(),
  });
  #keys = Object.keys(FILTERS).map((name) => button(name, () => this.#pick(name)));
  #list = element("ol");
  #none = element("p", { class: "padded soft", hidden: true });
  #scroller = element("div", { class: "scroller" }, this.#list, this.#none);
  #scrolled = 0;

  /**
   * @param {Studio} studio
   * @param {Saver} saver
   * @param {{asText: () => void, visit: (spot: Spot) => void}} ways
   */
  constructor(studio, saver, { asText, visit }) {
    this.#studio = studio;
    this.#saver = saver;
    this.#visit = visit;
    const update = button("Update from the rules", () => this.#update().catch(complain));
    const filters = element("div", { role: "group", "aria-label": "Show", class: "filters" }, this.#keys);
    this.element = element(
      "div",
      { class: "columns", onfocusout: () => saver.flush() },
      element("div", { class: "top keys" }, this.#title, update, button("As text", asText)),
      element(
        "div",
        { class: "tools keys" },
        filters,
        this.#search,
        element("div", { class: "done" }, this.#done, this.#bar),
      ),
      this.#behind,
      this.#scroller,
    );
    this.#scroller.addEventListener("scroll", () => {
      this.#scrolled = this.#scroller.scrollTop;
    });
  }

  /** What is being typed stays, as does the cursor. @param {WordsView} view */
  show(view) {
    const old = new Map(this.#rows.map((row) => [keyOf(row.entry), row]));
    const focused = this.#list.querySelector("textarea:focus");
    const typedIn = this.#rows.find((row) => row.element.contains(focused));
    const heeding = {
      edited: (/** @type {Row} */ row) => [this.#saver.put(row.entry), this.#count()],
      move: (/** @type {HTMLTextAreaElement} */ field, /** @type {number} */ step) => this.#move(field, step),
      visit: this.#visit,
    };
    this.#view = view;
    this.#rows = view.rows.map((entry) => {
      const waiting = this.#saver.waiting.get(keyOf(entry));
      return new Row(waiting ? { ...entry, ...waiting, is_fuzzy: false } : entry, view, heeding);
    });
    fill(this.#title, element("span", { lang: view.code }, view.name));
    fill(
      this.#list,
      this.#rows.map((row) => row.element),
    );
    this.#pick();
    this.#count();
    this.#scroller.scrollTop = this.#scrolled;
    if (!(typedIn && focused instanceof HTMLTextAreaElement)) return;
    const again = this.#rows.find((row) => old.get(keyOf(row.entry)) === typedIn);
    const field = again?.fields[typedIn.fields.indexOf(focused)];
    if (again) again.element.hidden = false;
    field?.focus();
    field?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  /** Shows the entry that has this line of the file. @param {number} line */
  goTo(line) {
    const row = this.#rows.findLast(({ entry }) => entry.line <= line) ?? this.#rows[0];
    if (!row) return;
    row.element.hidden = false;
    row.element.scrollIntoView({ block: "center" });
    row.fields[0].focus();
  }

  /** An entry stays while it is worked on, though it may no longer fit. @param {string} filter */
  #pick(filter = this.#filter) {
    const sought = this.#search.value.trim().toLowerCase();
    this.#filter = filter;
    for (const key of this.#keys) key.ariaPressed = String(key.textContent === filter);
    for (const row of this.#rows)
      row.element.hidden = !(FILTERS[filter].includes(row.state) && row.has(sought));
    this.#none.hidden = this.#rows.some((row) => !row.element.hidden);
    this.#none.textContent = sought ? "No entry here has those words." : "Nothing is left here.";
  }

  #count() {
    const lacking = this.#view?.lacking ?? 0;
    const used = this.#rows.filter(({ state }) => state !== "unused");
    const [words, own] = [false, true].map((isOwn) => used.filter(({ entry }) => entry.is_own === isOwn));
    /** @param {Row[]} rows */
    const done = (rows) => rows.filter(({ state }) => state === "translated").length;
    const ofOwn = own.length ? `, and ${done(own)} of paperfoe’s ${own.length}` : "";
    const said = `${done(words)} of ${words.length + lacking} translated${ofOwn}`;
    if (this.#done.textContent !== said) this.#done.textContent = said;
    this.#bar.value = done(used) / (used.length + lacking || 1);
    this.#behind.hidden = !lacking;
    this.#behind.textContent = `The rules have ${counted(lacking, "text")} that this file lacks. Choose “Update from the rules”.`;
  }

  /**
   * @param {HTMLTextAreaElement} from
   * @param {number} step
   */
  #move(from, step) {
    const fields = this.#rows.flatMap((row) => (row.element.hidden ? [] : row.fields));
    const next = fields[fields.indexOf(from) + step];
    next?.focus({ preventScroll: true });
    next?.setSelectionRange(next.value.length, next.value.length);
    next?.closest("li")?.scrollIntoView({ block: "nearest" });
  }

  async #update() {
    if (!this.#view) return;
    await this.#saver.flush();
    const { files } = this.#studio.project;
    const path = await renew(this.#studio, this.#view.code);
    const isSame = files.get(path) === this.#studio.project.files.get(path);
    notify(isSame ? "It is up to date." : "Updated. What is new or changed is under “To do”.");
  }
}
