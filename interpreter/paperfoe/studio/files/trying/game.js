// The player's page, with the designer's keys above it.

import { button, element, fill, message } from "play/dom.js";
import { mountPlay } from "play/play.js";
import { afterEachEdit } from "./following.js";
import { keepAsExample } from "./keeping.js";
import { GameLink } from "./link.js";
import { EARLIER_RULES, NO_RULES } from "./words.js";

/** @import { State } from "play/messages.js" */
/** @import { Tried } from "../declarations/trying.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */
/** @import { Pointer } from "./pointer.js" */

const RETRY_AFTER = 3000;
const EFFECTS = {
  changed: "Your edit has changed this turn.",
  same: "Your edit makes no difference to this turn.",
};
const TOO_LONG = "This turn does so much that only its first part is lit and leads to its rules.";
const USUAL = "Choose an order or a reason to see its rule.";

export class GameView {
  element = element("div", { class: "trial" });
  #keys;
  #status = element("p", { class: "status", role: "status" });
  #advice = element("div", { class: "advice stack padded", hidden: true });
  #table = element("div", { class: "table" });
  /** @type {State | null} */
  #state = null;
  #studio;
  #pointer;
  #link;
  #play;
  #lookSoon;

  /**
   * @param {Studio} studio
   * @param {Pointer} pointer
   */
  constructor(studio, pointer) {
    this.#studio = studio;
    this.#pointer = pointer;
    this.#link = new GameLink(studio, (tried, files) => this.#heed(tried, files));
    this.#play = mountPlay(this.#table, this.#link, { isBeingWritten: true });
    const { signals } = studio;
    if (signals.last.language) this.#play.speak(signals.last.language);
    signals.on("language", (code) => this.#play.speak(code), studio.closed);
    this.#lookSoon = afterEachEdit(studio, () => this.element.hidden || this.#play.look());
    this.#keys = element(
      "div",
      { class: "keys", hidden: true },
      button("Keep this turn", () => this.#keep(), { title: "Write it down as an example" }),
      button("Start again", () => this.#startAgain(), { title: "The same game, with the same dice" }),
      button("New game", () => this.#play.offerNewGame(), { title: "Fresh dice, or another scenario" }),
    );
    fill(this.element, this.#keys, this.#status, this.#advice, this.#table);
    studio.closed.addEventListener("abort", () => this.#play.unmount());
  }

  /** After a case, it catches up with the edits that were made meanwhile. */
  show() {
    this.element.hidden = false;
    this.#play.look();
    this.#keys.querySelector("button")?.focus();
  }

  /**
   * @param {Tried | null} tried
   * @param {Files} files
   */
  #heed(tried, files) {
    if (!tried) return this.#lookSoon(RETRY_AFTER);
    // The page lets no look start while it waits for a reply.
    if (this.#link.seen !== this.#studio.project.files) this.#lookSoon();
    this.#state = tried.reply && (tried.reply.state ?? this.#state);
    const canPlay = Boolean(this.#state && (tried.has_turn || this.#state.events.length));
    this.#keys.hidden = this.#table.hidden = !canPlay;
    this.#advice.hidden = tried.has_turn;
    if (!tried.has_turn) fill(this.#advice, tried.rules === "none" ? message(NO_RULES) : firstSteps());
    const words = statusOf(tried);
    this.#status.hidden = !canPlay;
    if (this.#status.textContent !== words) this.#status.textContent = words;
    if (!this.element.hidden) this.#pointer.light(tried, files);
  }

  #keep() {
    const suggested = this.#state?.lines.find(({ kind }) => kind === "order")?.text ?? "";
    const name = suggested.split(/[.!:]?\n|[.!:]\s|[.!]$/)[0].slice(0, 70);
    return keepAsExample(this.#studio, "Keep this turn", name, (title) => this.#link.turnAsExample(title));
  }

  #startAgain() {
    if (!this.#state) return;
    const { seed, own_dice, own_cards } = this.#state;
    this.#play.act({ ...this.#link.beginning, seed, own_dice, own_cards });
  }
}

/** @param {Tried} tried */
function statusOf({ rules, effect, lights }) {
  if (rules === "earlier") return EARLIER_RULES;
  return effect ? EFFECTS[effect] : lights.is_cut ? TOO_LONG : USUAL;
}

function firstSteps() {
  return [
    element("h2", {}, "The bot has no turn yet"),
    element(
      "p",
      {},
      "Write what it does when its turn comes, and it will play here as you type. For example:",
    ),
    element("pre", { class: "card" }, 'steps turn:\n    say "Move towards the enemy."'),
  ];
}
