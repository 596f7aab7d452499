// This turn so far: orders as cards with their reasons, kept in sight as they come.

import { allIn, button, element, fill, folded } from "./dom.js";
import { happening, happenings } from "./happenings.js";
import { mishap } from "./mishap.js";
import { grouped, orderCard } from "./order-cards.js";
import { packProblems } from "./problems.js";

/** @import { LineView, ReasonView, State } from "./messages.js" */
/** @import { Context, Link } from "./types.js" */

const MOST_CARDS = 100;
/** Pixels that are left above what is scrolled to. */
const HEADROOM = 12;

export class Feed {
  element = element("div", { id: "feed", tabindex: 0 });
  further = button("", () => this.#goFurther(), { id: "further", hidden: true });
  #drawnProblems = "";
  /** How many of the last orders are new. */
  #unseen = 0;
  #context;
  #explain;

  /**
   * @param {Context} context
   * @param {() => Promise<ReasonView[][] | undefined>} explain
   * @param {Link["whileStarting"]} whileStarting
   * @param {AbortSignal} signal
   */
  constructor(context, explain, whileStarting, signal) {
    this.#context = context;
    this.#explain = explain;
    const { speech } = context;
    const { tr } = speech;
    const loading = this.element.appendChild(element("p", { class: "loading" }));
    speech.follow(() => {
      const progress = element("progress", { "aria-label": tr("Loading") });
      fill(loading, whileStarting ? [whileStarting(speech), progress] : tr("The bot is getting ready."));
      this.element.ariaLabel = tr("What the bot does");
    });
    const point = () => this.#pointFurther();
    const resizing = new ResizeObserver(point);
    this.element.addEventListener("scroll", point);
    this.element.addEventListener("toggle", point, true);
    resizing.observe(this.element);
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  /**
   * @param {State} state
   * @param {LineView[]} fresh The lines that the last action brought.
   * @param {boolean} hasMoved
   */
  draw(state, fresh, hasMoved) {
    const feed = this.element;
    feed.hidden = state.status === "choosing";
    const problems = JSON.stringify(state.pack_problems);
    if (!hasMoved && problems === this.#drawnProblems) return;
    const hasNewProblems = state.pack_problems.length > 0 && problems !== this.#drawnProblems;
    this.#drawnProblems = problems;
    this.#unseen = ordersIn(fresh);
    this.#fill(state);
    const mistakes = hasNewProblems || state.problems.length > 0 ? allIn(feed, ".mistakes") : [];
    const [start] = [...mistakes, ...allIn(feed, ".order.fresh")];
    if (start) feed.scrollTop = this.#withItsCause(start).offsetTop - HEADROOM;
    else feed.scrollTop = state.question ? feed.scrollHeight : 0;
    this.#pointFurther();
  }

  /** The same turn in another language, scrolled as far as it was. @param {State} state */
  retell(state) {
    const feed = this.element;
    const share = feed.scrollTop / (feed.scrollHeight - feed.clientHeight || 1);
    this.#fill(state);
    feed.scrollTop = share * (feed.scrollHeight - feed.clientHeight);
    this.#pointFurther();
  }

  /** @param {State} state */
  #fill(state) {
    const { pointing, speech } = this.#context;
    const { tr } = speech;
    pointing.light(state.lines.filter((line) => line.kind === "order").slice(-this.#unseen));
    const isEmpty = state.lines.length === 0 && state.question;
    const promise = isEmpty && element("p", { class: "loading" }, tr("The bot's orders will appear here."));
    fill(
      this.element,
      scenarioOffer(state, this.#context) || promise,
      this.#lines(state, this.#unseen),
      mishap(state, speech),
      !this.element.hidden && packProblems(state, speech),
    );
  }

  /** The top of its card, if there is room for both. @param {HTMLElement} part */
  #withItsCause(part) {
    const card = part.closest(".orders");
    if (!(card instanceof HTMLElement)) return part;
    const needed = part.offsetTop + (part.querySelector("p")?.offsetHeight ?? 0) - card.offsetTop + HEADROOM;
    return needed < this.element.clientHeight ? card : part;
  }

  #ordersBelow() {
    const bottom = this.element.scrollTop + this.element.clientHeight;
    return allIn(this.element, ".order > p").filter((words) => words.offsetTop + words.offsetHeight > bottom);
  }

  /** An order that is out of sight is easily missed, with the next question already under the thumb. */
  #pointFurther() {
    const { length } = this.#ordersBelow();
    const { trCount } = this.#context.speech;
    this.further.hidden = length === 0;
    this.further.textContent = `${trCount("{count} more order", "{count} more orders", length)} ↓`;
  }

  #goFurther() {
    const feed = this.element;
    const next = (this.#ordersBelow().at(0)?.parentElement?.offsetTop ?? 0) - HEADROOM;
    feed.scrollTop = next > feed.scrollTop + 1 ? next : feed.scrollTop + feed.clientHeight * 0.8;
    if (this.#ordersBelow().length === 0) feed.focus();
  }

  /**
   * @param {State} state
   * @param {number} unseen How many of the last orders are new.
   */
  #lines(state, unseen) {
    const { lines, pictures, own_cards } = state;
    const { speech } = this.#context;
    const { tr } = speech;
    const seen = ordersIn(lines) - unseen;
    /** @param {number} number */
    const ageOf = (number) => (number > seen ? "fresh" : unseen > 0 ? "seen" : "");
    // Shuffles and the like are for the player only if the deck is theirs.
    const { groups, since } = grouped(lines.filter((line) => own_cards || line.cards?.length !== 0));
    /** @type {Set<string>} */
    const told = new Set();
    /** @param {(typeof groups)[number]} group */
    const drawn = (group) =>
      Array.isArray(group)
        ? this.#lighting(orderCard(group, state, ageOf, this.#explain, told, speech), group)
        : happening(group, pictures);
    const rest = groups.slice(MOST_CARDS);
    const more = rest.length > 0 && folded(tr("More orders"), () => rest.map(drawn), { class: "earlier" });
    return [groups.slice(0, MOST_CARDS).map(drawn), more, happenings(since, pictures, speech)];
  }

  /**
   * A tap on a card lights its orders on the table.
   * @param {HTMLElement} card
   * @param {{line: LineView}[]} orders
   */
  #lighting(card, orders) {
    card.addEventListener("click", () => this.#context.pointing.light(orders.map(({ line }) => line)));
    return card;
  }
}

/** @param {LineView[]} lines */
const ordersIn = (lines) => lines.filter((line) => line.kind === "order").length;

/**
 * @param {State} state
 * @param {Context} context
 */
function scenarioOffer(state, { act, speech: { tr } }) {
  const others = state.scenarios.filter((name) => name !== state.scenario);
  const { own_dice, own_cards } = state;
  const offer = [
    element("p", {}, tr("Answer below to set up your own game, or start from a scenario:")),
    others.map((scenario) =>
      button(state.scenario_labels[scenario], () => act({ do: "new", scenario, own_dice, own_cards })),
    ),
  ];
  return !state.can_undo && state.question && others.length > 0 && element("div", { class: "offer" }, offer);
}
