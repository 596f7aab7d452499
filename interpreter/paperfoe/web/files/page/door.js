// The start screen: what the bot is and how it is played, before the first question of an untouched game.

import { addonsPart } from "./addons.js";
import { button, element, fill } from "./dom.js";
import { gamesToResume } from "./games.js";
import { LanguageMenu } from "./languages.js";
import { offersPart } from "./offers.js";
import { descriptions, howToPlay } from "./rules.js";

/** @import { Request, State } from "./messages.js" */
/** @import { Context, Link } from "./types.js" */

export class Door {
  element = element("div", { id: "door", hidden: true });
  #title = element("h1", { dir: "auto" });
  #lead = element("div", { class: "lead" });
  #games = element("div");
  #how = element("div");
  #ways = element("div", { class: "ways" });
  #addons = element("div");
  #offers = element("div");
  #edition = "";
  #languages;
  #context;
  #link;
  #onLeft;

  /**
   * @param {Context} context
   * @param {Link} link
   * @param {() => void} onLeft Called when the player goes in to the game that stands behind it.
   */
  constructor(context, link, onLeft) {
    this.#context = context;
    this.#link = link;
    this.#onLeft = onLeft;
    this.#languages = new LanguageMenu(context);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /**
   * @param {State} state
   * @param {Request | null} action
   * @param {boolean} isFirst Whether this is the first state that the page has had.
   */
  draw(state, action, isFirst) {
    const isWanted = isFirst || (this.isOpen && (!action || action.do === "look"));
    if (!isWanted || !state.is_untouched || state.is_watching) return this.#close();
    this.#languages.draw(state.languages);
    if (state.edition === this.#edition) return;
    this.#edition = state.edition;
    if (isFirst) this.#open();
    this.#title.textContent = state.title;
    fill(this.#addons, addonsPart(this.#context, this.#link, "h2"));
    fill(this.#offers, offersPart(this.#link, this.#context.speech));
    this.#drawWays(state);
    this.#drawWords();
    this.#drawGames();
  }

  #open() {
    const parts = [
      this.#languages.element,
      this.#title,
      this.#lead,
      this.#games,
      this.#how,
      this.#addons,
      this.#offers,
    ];
    fill(this.element, element("div", { class: "reading", tabindex: 0 }, parts), this.#ways);
    this.element.hidden = false;
  }

  #close() {
    this.element.hidden = true;
    fill(this.element);
  }

  /** @param {State} state */
  #drawWays({ status, can_watch }) {
    const { act, pause, speech } = this.#context;
    const { tr, trIn } = speech;
    const enter = () => {
      pause();
      this.#close();
      this.#onLeft();
    };
    fill(
      this.#ways,
      can_watch && button(tr("Watch a game"), () => act({ do: "new", watch: true })),
      button(status === "choosing" ? trIn("a button", "Set up") : trIn("a button", "Play"), enter, {
        id: "enter",
        class: "go first",
      }),
    );
  }

  async #drawWords() {
    const packs = (await this.#context.consult({ do: "about" })).about ?? [];
    const { tr } = this.#context.speech;
    const how = howToPlay(packs, 3);
    fill(this.#lead, descriptions(packs));
    fill(this.#how, how.some(Boolean) && [element("h2", {}, tr("How to play")), how]);
  }

  async #drawGames() {
    const { act, consult, speech } = this.#context;
    const earlier = (await this.#link.aboutSaves?.(act, consult, speech))?.earlier ?? [];
    fill(this.#games, gamesToResume(earlier, this.#context));
  }
}
