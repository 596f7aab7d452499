// What stands above the game until it is dealt with. Notes, by contrast, go at the player's next action.

import { button, element } from "./dom.js";

/** @import { State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Context, Notice } from "./types.js" */
/** @typedef {(speech: Speech) => Notice} Wording */

export class Notices {
  element = element("div", { id: "notices", role: "status" });
  /** @type {Map<string, {content: string, box: HTMLElement}>} */
  #shown = new Map();
  /** @type {Map<string, Wording | null>} */
  #wordings = new Map();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    context.speech.follow(() => {
      for (const [name, wording] of this.#wordings) this.set(name, wording);
    });
  }

  /**
   * @param {string} name A later notice of this name takes its place.
   * @param {Wording | null} wording
   */
  set(name, wording) {
    this.#wordings.set(name, wording);
    const notice = wording?.(this.#context.speech);
    const content = notice ? JSON.stringify([notice.words, Object.keys(notice.buttons)]) : "";
    const earlier = this.#shown.get(name);
    if (content === (earlier?.content ?? "")) return;
    earlier?.box.remove();
    this.#shown.delete(name);
    this.#context.pause();
    if (!notice) return;
    const buttons = Object.entries(notice.buttons).map(([label, does]) => button(label, does));
    const words = element("p", { dir: "auto" }, notice.words);
    const box = element("div", { id: `notice-${name}`, class: "notice" }, words, element("div", {}, buttons));
    this.#shown.set(name, { content, box });
    this.element.append(box);
  }

  /** @param {State} state */
  showWatching({ is_watching, scenario }) {
    const play = () => this.#context.act({ do: "new", scenario: scenario ?? "" });
    /** @type {Wording} */
    const wording = ({ tr }) => ({ words: tr("A demonstration."), buttons: { [tr("Play your own")]: play } });
    this.set("watching", is_watching ? wording : null);
  }

  /** @param {State} state */
  showWaiting({ waiting, can_put_first }) {
    /** @type {Wording} */
    const wording = ({ tr, trCount }) => {
      const words = tr("Waiting until the bot has finished: {events}", { events: waiting.join("; ") });
      const label = trCount("It happened before this turn", "They happened before this turn", waiting.length);
      return { words, buttons: can_put_first ? { [label]: () => this.#context.act({ do: "first" }) } : {} };
    };
    this.set("waiting", waiting.length > 0 ? wording : null);
  }
}
