// A translation's entries, with what picks among them and says how much is done.

import { button, counted, element, fill } from "play/dom.js";
import { complain, notify } from "../shell/dialogs.js";
import { renew } from "./adding.js";
import { keyOf, stateOf } from "./entries.js";
import { Row } from "./row.js";

/** @import { Spot } from "../declarations/messages.js" */
/** @import { WordsRow, WordsView } from "../declarations/translating.js" */
/** @import { Studio } from "../types.js" */
/** @import { State } from "./entries.js" */
/** @import { Heeding } from "./row.js" */
/** @import { Saver } from "./saving.js" */

/** @type {Record<string, State[]>} */
const FILTERS = {
  All: ["missing", "faulty", "changed", "translated", "unused"],
  "To do": ["missing", "faulty", "changed"],
  Changed: ["changed"],
};

const AT_ONCE = 60;

export class Columns {
  /** @type {WordsRow[]} */
  #entries = [];
  /** @type {Map<WordsRow, State>} */
  #states = new Map();
  /** Those that pass the filter. @type {WordsRow[]} */
  #picked = [];
  /** The first so many of those. @type {Row[]} */
  #rows = [];
  /** @type {WordsView | null} */
  #view = null;
  #studio;
  #saver;
  /** @type {Heeding} */
  #heeding;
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
    this.#heeding = {
      edited: ({ entry, state }) => {
        saver.put(entry);
        this.#states.set(entry, state);
        this.#count();
      },
      move: (field, step) => this.#move(field, step),
      visit,
    };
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
      const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
      this.#scrolled = scrollTop;
      if (scrollHeight - scrollTop < 3 * clientHeight) this.#draw(this.#rows.length + AT_ONCE);
    });
  }

  /** What is being typed stays, as does the cursor. @param {WordsView} view */
  show(view) {
    const focused = this.#list.querySelector("textarea:focus");
    const typedIn = this.#rows.find((row) => row.element.contains(focused));
    const drawn = this.#rows.length;
    this.#view = view;
    this.#entries = view.rows.map((entry) => {
      const waiting = this.#saver.waiting.get(keyOf(entry));
      return waiting ? { ...entry, ...waiting, is_fuzzy: false } : entry;
    });
    this.#states = new Map(this.#entries.map((entry) => [entry, stateOf(entry)]));
    const again = typedIn && this.#entries.find((entry) => keyOf(entry) === keyOf(typedIn.entry));
    fill(this.#title, element("span", { lang: view.code }, view.name));
    this.#pick(this.#filter, again);
    this.#draw(drawn);
    this.#count();
    this.#scroller.scrollTop = this.#scrolled;
    if (!(again && focused instanceof HTMLTextAreaElement)) return;
    const field = this.#rowOf(again).fields[typedIn.fields.indexOf(focused)];
    field?.focus();
    field?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  /** Shows the entry that has this line of the file. @param {number} line */
  goTo(line) {
    const entry = this.#entries.findLast((entry) => entry.line <= line);
    if (!entry) return;
    if (!this.#picked.includes(entry)) this.#pick(this.#filter, entry);
    const row = this.#rowOf(entry);
    row.element.scrollIntoView({ block: "center" });
    row.fields[0].focus();
  }

  /**
   * An entry then stays while it is worked on, though it may no longer fit.
   * @param {string} filter
   * @param {WordsRow} [also]
   */
  #pick(filter = this.#filter, also = undefined) {
    const sought = this.#search.value.trim().toLowerCase();
    /** @param {WordsRow} entry */
    const fits = (entry) =>
      FILTERS[filter].includes(this.#states.get(entry) ?? "missing") &&
      [entry.id, entry.plural, ...entry.strings].some((text) => text?.toLowerCase().includes(sought));
    this.#filter = filter;
    for (const key of this.#keys) key.ariaPressed = String(key.textContent === filter);
    this.#picked = this.#entries.filter((entry) => entry === also || fits(entry));
    this.#rows = [];
    fill(this.#list);
    this.#draw(AT_ONCE);
    this.#none.hidden = this.#picked.length > 0;
    this.#none.textContent = sought ? "No entry here has those words." : "Nothing is left here.";
  }

  /** Rows are made as they are scrolled to, since a thousand fields are slow to lay out. @param {number} count */
  #draw(count) {
    const view = this.#view;
    if (!view) return;
    const rows = this.#picked
      .slice(this.#rows.length, count)
      .map((entry) => new Row(entry, view, this.#heeding));
    this.#rows.push(...rows);
    this.#list.append(...rows.map((row) => row.element));
  }

  /** @param {WordsRow} entry One that is picked. */
  #rowOf(entry) {
    const at = this.#picked.indexOf(entry);
    this.#draw(at + AT_ONCE);
    return this.#rows[at];
  }

  #count() {
    const lacking = this.#view?.lacking ?? 0;
    const used = this.#entries.filter((entry) => !entry.is_unused);
    const [words, own] = [false, true].map((isOwn) => used.filter((entry) => entry.is_own === isOwn));
    /** @param {WordsRow[]} entries */
    const done = (entries) => entries.filter((entry) => this.#states.get(entry) === "translated").length;
    const ofOwn = own.length ? `. paperfoe’s own: ${done(own)} of ${own.length}` : "";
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
    const fields = this.#rows.flatMap((row) => row.fields);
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
