// One case, played in place of the game, and again after each edit.

import { button, element, fill, folded, message } from "play/dom.js";
import { leading } from "play/origins.js";
import { plainReasons, reasons } from "play/reasons.js";
import { wasCalledOff } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { afterEachEdit } from "./following.js";
import { keepAsExample } from "./keeping.js";
import { EARLIER_RULES, NO_RULES } from "./words.js";

/** @import { LineView } from "play/messages.js" */
/** @import { Case, Trouble } from "../declarations/messages.js" */
/** @import { Rehearsed } from "../declarations/trying.js" */
/** @import { Child, Studio } from "../types.js" */
/** @import { Pointer } from "./pointer.js" */

const USUAL = "This case is played again after each edit.";
const UNLIT = { fired: [], asking: [], failed: null, passed: [], is_cut: false };

export class CaseView {
  element = element("div", { class: "trial", hidden: true });
  #heading = element("h2", { tabindex: -1, dir: "auto" });
  #status = element("p", { class: "status", role: "status" });
  #verdict = element("div", { role: "status" });
  #account = element("div", { class: "stack" });
  #keepKey = button("Keep this case", () => this.#keep());
  /** Whether each fold is open, by its label. */
  #folds = new Map([["The case", true]]);
  #playing = new AbortController();
  /** @type {Case | null} */
  #case = null;
  #studio;
  #pointer;

  /**
   * @param {Studio} studio
   * @param {Pointer} pointer
   * @param {() => void} onLeft
   */
  constructor(studio, pointer, onLeft) {
    this.#studio = studio;
    this.#pointer = pointer;
    const leave = () => {
      this.#playing.abort();
      this.#case = null;
      this.element.hidden = true;
      onLeft();
    };
    const keys = element("div", { class: "keys" }, button("← Back to the game", leave), this.#keepKey);
    const parts = [this.#heading, this.#verdict, this.#account];
    fill(this.element, keys, this.#status, element("div", { class: "case stack padded" }, parts));
    afterEachEdit(studio, () => this.#play());
  }

  /** @param {Case} wanted */
  show(wanted) {
    this.#case = wanted;
    this.element.hidden = false;
    this.#keepKey.hidden = wanted.example === null;
    this.#heading.textContent = wanted.title;
    this.#heading.focus();
    fill(this.#status, USUAL);
    fill(this.#verdict, element("progress", { "aria-label": "Playing the case" }));
    fill(this.#account);
    this.#play();
  }

  async #play() {
    if (!this.#case) return;
    const { project, lanes } = this.#studio;
    const { files } = project;
    this.#playing.abort();
    this.#playing = new AbortController();
    const skip = this.#playing.signal;
    try {
      const found = await lanes.playing.ask("trying.play_case", { case: this.#case }, { skip });
      if (skip.aborted) return;
      fill(this.#status, found.rules === "earlier" ? EARLIER_RULES : USUAL);
      fill(this.#verdict, found.played ? verdict(found.played) : message(NO_RULES));
      fill(this.#account, found.played && this.#told(found.played));
      this.#pointer.light(found, files);
    } catch (error) {
      if (skip.aborted || wasCalledOff(error)) return;
      fill(this.#verdict, failure(this.#studio, error));
      fill(this.#account);
      this.#pointer.light({ moved: {}, lights: UNLIT }, files);
    }
  }

  /** @param {Rehearsed} played */
  #told({ orders, result, made_up, text, steps }) {
    const said = [...orders, ...(result ? [result] : [])].map(order);
    const invented = made_up.map((words) => element("li", { dir: "auto" }, words));
    return [
      said.length > 0 && element("ol", { class: "said card" }, said),
      invented.length > 0 &&
        element(
          "div",
          {},
          element("p", {}, "The rules now need more than the case gives, so this was made up:"),
          element("ul", { class: "soft" }, invented),
        ),
      this.#fold("The case", () => element("pre", { class: "card" }, text)),
      this.#fold("Every step", () => reasons(steps)),
    ];
  }

  /**
   * @param {string} label
   * @param {() => Child} inside
   */
  #fold(label, inside) {
    const fold = folded(label, inside, { class: "fold", open: this.#folds.get(label) });
    fold.addEventListener("toggle", () => this.#folds.set(label, fold.open));
    return fold;
  }

  #keep() {
    const wanted = this.#case;
    if (!wanted) return;
    const { playing } = this.#studio.lanes;
    keepAsExample(this.#studio, "Keep this case", wanted.title, (title) =>
      playing.ask("trying.keep_case", { case: wanted, title }),
    );
  }
}

/** @param {Rehearsed} played */
function verdict({ troubles }) {
  if (!troubles.length)
    return element("h3", { class: "verdict card good" }, "✓ Nothing goes wrong in this case");
  const heading = element("h3", { class: "bad" }, "It goes wrong here");
  return element("div", { class: "verdict card wrong" }, heading, troubles.map(mistake));
}

/** @param {Trouble} trouble */
function mistake({ message: words, spot }) {
  const origin = spot && { pack: spot.pack, path: spot.path, line: spot.line };
  const where = origin && leading(`${origin.path}, line ${origin.line}`, origin);
  return [message(words), where && element("p", { class: "where" }, where)];
}

/** @param {LineView} line */
function order(line) {
  return element(
    "li",
    {},
    element("p", { dir: "auto" }, leading(line.text, line.origin)),
    plainReasons(line),
  );
}
