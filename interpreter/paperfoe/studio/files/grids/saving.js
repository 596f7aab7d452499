// Keeps a grid and its file alike. An edit shows at once, and Python then writes it into the table's lines.

import { notify } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";
import { Signals } from "../shell/signals.js";
import { hold, tellOfLoss } from "./pending.js";
import { areAlike, draftOf, rebased, sheetOf } from "./sheet.js";

/** @import { GridView, Written } from "../declarations/grids.js" */
/** @import { Studio } from "../types.js" */
/** @import { Sheet } from "./types.js" */

const TRY_AGAIN_AFTER = 2000;
/** @type {Record<Written["respellings"][number], string>} */
const RESPELT = {
  "line breaks": "A cell of this table is one line, so line breaks became spaces.",
  braces: "Pasted braces were doubled, so that they stay words. Make them single to have them filled in.",
  quotes: "Some quotation marks were curled or added, so that players see the ones you pasted.",
  dashes: "A row of dashes got quotation marks, or it would have been taken for a ruled line.",
  "text column": "A pasted heading got `: text`, which says that its column holds words.",
};

export class Saver {
  /**
   * `stalled` has why Python cannot be reached, or "" once it can.
   * @type {Signals<{shown: Sheet, saved: GridView, gone: Refusal, stalled: string}>}
   */
  signals = new Signals();
  #studio;
  #content;
  #isBusy = false;
  /**
   * The file as it was with each sheet, until another part changes it. So undoing restores every character.
   * @type {WeakMap<Sheet, GridView>}
   */
  #views = new WeakMap();
  /** @type {Sheet[]} */
  #done = [];
  /** @type {Sheet[]} */
  #undone = [];
  /** With a cell that is still being typed. @type {((sheet: Sheet) => Sheet) | null} */
  #typing = null;

  /**
   * @param {Studio} studio
   * @param {GridView} view It is of the file as it is now.
   * @param {AbortSignal} shut Edits that were made before then are still written.
   */
  constructor(studio, view, shut) {
    this.#studio = studio;
    this.view = view;
    this.path = view.setting.path;
    this.#content = this.#now();
    /** What `view` has. */
    this.saved = sheetOf(view);
    /** What the designer sees. */
    this.sheet = this.saved;
    this.#views.set(this.saved, view);
    studio.project.signals.on("changed", ({ by }) => by === this || this.#catchUp(), shut);
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** How Python finds the grid again. */
  get whereabouts() {
    const { setting, line, cells } = this.view;
    return { setting, line, cells };
  }

  /** @param {Sheet} sheet */
  edit(sheet) {
    if (sheet === this.sheet) return;
    this.#done.push(this.sheet);
    this.#undone = [];
    this.#want(sheet);
  }

  /** @param {((sheet: Sheet) => Sheet) | null} typing */
  holdTyping(typing) {
    this.#typing = typing;
    this.#hold();
  }

  undo() {
    this.#step(this.#done, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#done);
  }

  /** @type {(from: Sheet[], to: Sheet[]) => void} */
  #step(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.sheet);
    this.#want(sheet);
  }

  #now() {
    return this.#studio.project.files.get(this.path);
  }

  /** @param {Sheet} sheet */
  #want(sheet) {
    this.sheet = sheet;
    this.#hold();
    this.signals.tell("shown", sheet);
    this.#catchUp();
  }

  #hold() {
    const sheet = this.#typing?.(this.sheet) ?? this.sheet;
    hold(
      this.#studio,
      this.path,
      sheet === this.saved ? null : { ...this.whereabouts, draft: draftOf(sheet, this.saved) },
    );
  }

  async #catchUp() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (!this.#studio.closed.aborted && (this.#content !== this.#now() || this.sheet !== this.saved)) {
      const content = this.#now();
      const isTheirs = content !== this.#content;
      try {
        await (isTheirs ? this.#read() : this.#write());
        this.signals.tell("stalled", "");
      } catch (error) {
        if (!(error instanceof Refusal)) {
          this.signals.tell("stalled", error instanceof Error ? error.message : String(error));
          await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN_AFTER));
        } else if (content === this.#now() && !this.#studio.closed.aborted) this.#giveUp(error, isTheirs);
      }
    }
    this.#isBusy = false;
  }

  /** @type {(refusal: Refusal, isGone: boolean) => void} */
  #giveUp(refusal, isGone) {
    const [{ message, hint }] = refusal.troubles;
    if (!isGone) notify([message, hint].join(" "), { isBad: true });
    else if (this.sheet !== this.saved) this.#tellOfLoss();
    this.#content = this.#now();
    if (this.#done.includes(this.saved)) this.#done.length = this.#done.lastIndexOf(this.saved);
    this.#want(this.saved);
    if (isGone) this.signals.tell("gone", refusal);
  }

  #tellOfLoss() {
    tellOfLoss(
      this.path,
      this.view.cells,
      this.sheet.rows.map(({ cells }) => cells),
    );
  }

  async #read() {
    const content = this.#now();
    const view = await this.#studio.lanes.typing.ask("grids.read", this.whereabouts);
    if (content !== this.#now() || this.#studio.closed.aborted) return;
    this.#views = new WeakMap();
    if (areAlike(view.cells, this.view.cells) && view.tests === this.view.tests)
      return this.#settle(view, this.saved, this.sheet);
    const theirs = sheetOf(view, this.saved);
    const both = this.sheet === this.saved ? theirs : rebased(this.saved, this.sheet, theirs);
    if (!both) this.#tellOfLoss();
    [this.#done, this.#undone] = [[], []];
    this.#settle(view, theirs, both ?? theirs);
  }

  async #write() {
    const { sheet } = this;
    const { project, lanes, closed } = this.#studio;
    let [view, settled] = [this.#views.get(sheet), sheet];
    if (!view) {
      const written = await lanes.typing.ask("grids.write", {
        ...this.whereabouts,
        draft: draftOf(sheet, this.saved),
      });
      if (this.#content !== this.#now() || closed.aborted) return;
      for (const why of written.respellings) notify(RESPELT[why]);
      view = written.grid;
      const rows = view.cells.map((cells, at) => {
        const row = sheet.rows[at];
        return areAlike(cells, row.cells) && !row.pasted?.length ? row : { id: row.id, cells };
      });
      settled = { ...sheet, rows, tests: view.tests };
    }
    if (view.text !== this.view.text) project.change([[this.path, view.text]], { by: this });
    this.#settle(view, settled, this.sheet === sheet ? settled : this.sheet);
  }

  /** @type {(view: GridView, saved: Sheet, shown: Sheet) => void} */
  #settle(view, saved, shown) {
    [this.view, this.saved, this.#content] = [view, saved, this.#now()];
    this.#views.set(saved, view);
    this.#want(shown);
    this.signals.tell("saved", view);
  }
}
