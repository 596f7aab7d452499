// Which panel is in sight. A narrow game shows one at a time; a wide one shows play with another beside it.

import { allIn, button, element, fill } from "./dom.js";
import { Facts } from "./facts.js";
import { logPanel } from "./log.js";
import { morePanel } from "./more.js";
import { hasPlan, planPanel } from "./plan.js";
import { Rules } from "./rules.js";

/** @import { Board } from "./board.js" */
/** @import { State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child, Context, Link } from "./types.js" */
/** @typedef {"plan" | "facts" | "log" | "rules" | "more"} Panel */

const TABS = /** @type {const} */ (["play", "plan", "facts", "log", "rules", "more"]);
const BEFORE_A_GAME = ["play", "rules", "more"];

/** @param {Speech} speech */
const labelsIn = ({ trIn }) => ({
  play: trIn("a tab", "Play"),
  plan: trIn("a tab", "Table"),
  facts: trIn("a tab", "Facts"),
  log: trIn("a tab", "Log"),
  rules: trIn("a tab", "Rules"),
  more: trIn("a tab", "More"),
});

export class Panels {
  panel = element("div", { id: "panel", tabindex: 0 });
  tabs = TABS.map((name) =>
    button("", () => this.show(name), { "data-panel": name, hidden: name === "plan" }),
  );
  /** @type {State | null} */
  #state = null;
  /** What a narrow game shows. @type {Panel | "play"} */
  #front = "play";
  /** What a wide game shows beside play, once the player has picked one. @type {Panel | null} */
  #chosen = null;
  #wasWide = false;
  #context;
  #frame;
  /** @type {Record<Panel, (state: State) => Child>} */
  #contents;

  /**
   * @param {Context} context
   * @param {Board} board
   * @param {HTMLElement} frame
   * @param {Link} link
   * @param {AbortSignal} signal
   */
  constructor(context, board, frame, link, signal) {
    const facts = new Facts(context);
    const rules = new Rules(context);
    const { speech } = context;
    speech.follow(() => {
      const labels = labelsIn(speech);
      for (const [at, tab] of this.tabs.entries()) tab.textContent = labels[TABS[at]];
      this.panel.ariaLabel = labels.log;
    });
    /** @param {string} piece */
    const showFactsOf = (piece) => {
      facts.seek(piece);
      this.show("facts");
      this.panel.focus();
    };
    this.#context = context;
    this.#frame = frame;
    this.#contents = {
      plan: (state) => (state.board ? board.panel() : planPanel(state, showFactsOf, speech)),
      facts: (state) => facts.panel(state),
      log: (state) => logPanel(state, context),
      rules: (state) => rules.panel(state),
      more: (state) => morePanel(state, context, link),
    };
    frame.dataset.panel = this.#front;
    const resizing = new ResizeObserver(() => this.#isWide !== this.#wasWide && this.draw(this.#state));
    resizing.observe(frame);
    signal.addEventListener("abort", () => {
      resizing.disconnect();
      delete frame.dataset.panel;
    });
  }

  /** The style sheet decides: it drops the tab for play when play is always in sight. */
  get #isWide() {
    return getComputedStyle(this.tabs[0]).display === "none";
  }

  /** @param {Panel | "play"} name */
  show(name) {
    if (name === this.#front) return;
    this.#frame.dataset.panel = this.#front = name;
    if (name !== "play") [this.#chosen, this.panel.scrollTop] = [name, 0];
    this.draw(this.#state);
  }

  /** @param {State | null} state */
  draw(state) {
    this.#state = state;
    if (!state) return;
    const { panel } = this;
    const usual = hasPlan(state) ? "plan" : "log";
    const picked = this.#chosen === null || this.#chosen === "plan" ? usual : this.#chosen;
    // Before a game has started, the other panels would be empty.
    const isChoosing = state.status === "choosing";
    const beside = isChoosing && picked !== "rules" ? "more" : picked;
    this.#wasWide = this.#isWide;
    const current = this.#wasWide || this.#front !== "play" ? beside : "play";
    for (const tab of this.tabs) {
      const name = tab.dataset.panel;
      tab.hidden = isChoosing ? !BEFORE_A_GAME.includes(name ?? "") : name === "plan" && !hasPlan(state);
      tab.setAttribute("aria-current", String(name === current));
    }
    const [focused, scrolled] = [this.#context.focus.current?.dataset.key, panel.scrollTop];
    panel.setAttribute("aria-label", labelsIn(this.#context.speech)[beside]);
    const contents = current !== "play" && this.#contents[beside](state);
    // The board is the same element each time, and may be under a finger.
    if (contents !== panel.firstChild) fill(panel, contents);
    panel.scrollTop = scrolled;
    const again = focused && allIn(panel, "[data-key]").find((part) => part.dataset.key === focused);
    if (again) again.focus();
  }
}
