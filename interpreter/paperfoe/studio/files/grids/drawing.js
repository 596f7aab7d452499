// A sheet on the page. Only rows that have changed are made again, and the browser lays out only those in sight.

import { element, fill } from "play/dom.js";
import { WHOLE_ROW } from "./notes.js";
import { rangeOf } from "./sheet.js";

/** @import { Trouble } from "../declarations/messages.js" */
/** @import { Notes } from "./notes.js" */
/** @import { At, Row, Selection, Sheet } from "./types.js" */

/** In the widths of a digit, which is a little more than most letters have. */
const [NARROWEST, WIDEST, SHRINKS_TO, CHANCE] = [4, 44, 20, 9];

/** @param {Trouble[] | undefined} troubles */
const worstOf = (troubles) =>
  ["error", "warning", "note"].find((severity) => troubles?.some((each) => each.severity === severity));

export class Drawing {
  element;
  /** @type {Map<number, {row: Row, look: string, made: HTMLElement}>} */
  #drawn = new Map();
  /** @type {Element[]} */
  #selected = [];

  /** @param {string} label */
  constructor(label) {
    this.element = element("div", {
      role: "grid",
      tabindex: 0,
      "aria-label": label,
      "aria-multiselectable": "true",
      "aria-describedby": "grid-keys",
    });
  }

  /** @type {(sheet: Sheet, notes: Notes) => void} */
  draw(sheet, notes) {
    const earlier = this.#drawn;
    this.#drawn = new Map();
    const made = sheet.rows.map((row, at) => {
      const problems = [...(notes.troubles.get(row.id) ?? [])].map(([id, some]) => [id, worstOf(some)]);
      const chances = at ? notes.chances.get(row.id) : sheet.columns.map((id) => notes.chances.get(id));
      const marks = [notes.fired.has(row.id), notes.comments.get(row.id), notes.chanceHeading];
      const look = JSON.stringify([sheet.tests, problems, chances, marks]);
      const old = earlier.get(row.id);
      const drawn =
        old?.row === row && old.look === look ? old : { row, look, made: rowOf(sheet, at, notes) };
      this.#drawn.set(row.id, drawn);
      if (at && drawn.made.children[0].textContent !== String(at))
        drawn.made.children[0].textContent = String(at);
      return drawn.made;
    });
    const wanted = new Set(/** @type {Element[]} */ (made));
    for (const child of [...this.element.children]) if (!wanted.has(child)) child.remove();
    let next = this.element.firstElementChild;
    for (const row of made)
      if (row === next) next = next.nextElementSibling;
      else this.element.insertBefore(row, next);
    this.#setWidths(sheet, notes);
  }

  /** @param {Selection} selection */
  select(selection) {
    for (const cell of this.#selected) {
      cell.removeAttribute("aria-selected");
      cell.classList.remove("active", "corner");
    }
    const { top, bottom, left, right } = rangeOf(selection);
    this.#selected = [...this.element.children]
      .slice(top, bottom + 1)
      .flatMap((row) => [...row.children].slice(left + 1, right + 2));
    for (const cell of this.#selected) cell.setAttribute("aria-selected", "true");
    this.cellAt(selection.at).classList.add("active");
    this.cellAt(selection.to).classList.add("corner");
    this.element.setAttribute("aria-activedescendant", this.cellAt(selection.at).id);
  }

  /** @param {At} at */
  cellAt([row, column]) {
    return /** @type {HTMLElement} */ (this.element.children[row].children[column + 1]);
  }

  /** A row's number is its column -1. @type {(target: EventTarget | null) => At | null} */
  find(target) {
    const cell = target instanceof Element ? target.closest("[role=row] > :not(.chance)") : null;
    const row = cell?.parentElement;
    if (!cell || row?.parentElement !== this.element) return null;
    return [[...this.element.children].indexOf(row), [...row.children].indexOf(cell) - 1];
  }

  /** Columns of long words give way first. @type {(sheet: Sheet, notes: Notes) => void} */
  #setWidths({ rows, columns }, { chanceHeading }) {
    const longest = columns.map((_, at) =>
      rows.reduce(
        (most, { cells }, row) => Math.max(most, cells[at].length * (row ? 0.92 : 1.05)),
        NARROWEST,
      ),
    );
    const most = longest.map((length) => Math.ceil(Math.min(length, WIDEST)) + 2.5);
    const least = most.map((length) => Math.min(length, SHRINKS_TO));
    const number = String(rows.length).length + 3;
    const chance = chanceHeading ? CHANCE : 0;
    const tracks = most.map((length, at) => `minmax(${least[at]}ch, ${length}ch)`);
    const { style } = this.element;
    style.setProperty("--columns", [`${number}ch`, ...tracks, chance ? `${chance}ch` : ""].join(" "));
    style.minWidth = `${least.reduce((sum, length) => sum + length, number + chance)}ch`;
    style.maxWidth = `${most.reduce((sum, length) => sum + length, number + chance)}ch`;
  }
}

/** @type {(sheet: Sheet, at: number, notes: Notes) => HTMLElement} */
function rowOf({ rows, columns, tests }, at, notes) {
  const { id, cells } = rows[at];
  const troubles = notes.troubles.get(id);
  const isFired = notes.fired.has(id);
  const role = at ? "gridcell" : "columnheader";
  /** @type {(text: string, index: number) => HTMLElement} */
  const cell = (text, index) => {
    const [column, worst] = [columns[index], worstOf(troubles?.get(columns[index]))];
    const classes = [worst, index < tests && "test", index === tests - 1 && "last-test"];
    const chance = !at && notes.chances.get(column);
    return element(
      "div",
      {
        role,
        id: `cell-${id}-${column}`,
        class: classes.filter(Boolean).join(" "),
        "aria-invalid": worst === "error" && "true",
      },
      text || (!at && element("span", { class: "soft" }, "(heading)")),
      chance && element("small", {}, chance),
    );
  };
  const comment = notes.comments.get(id);
  const classes = ["number", worstOf(troubles?.get(WHOLE_ROW)), comment && "commented"]
    .filter(Boolean)
    .join(" ");
  const made = element("div", { role: "row", class: isFired && "fired", "aria-current": isFired && "true" });
  fill(
    made,
    element(
      "div",
      { role: at ? "rowheader" : role, class: classes, title: comment || null },
      !at && element("span", { class: "unseen" }, "Row"),
    ),
    cells.map(cell),
    notes.chanceHeading &&
      element(
        "div",
        { role, class: "chance", "aria-readonly": "true" },
        at ? notes.chances.get(id) : notes.chanceHeading,
      ),
  );
  return made;
}
