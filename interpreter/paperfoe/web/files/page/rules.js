// What the packs say to their players: how to play, and the aid.

import { element, fill, folded, message } from "./dom.js";
import { prose } from "./markup.js";

/** @import { PackWords, State } from "./messages.js" */
/** @import { Context } from "./types.js" */

export class Rules {
  #context;
  #edition = "";
  /** It is kept from move to move, with whatever the player has unfolded. */
  #panel = element("div");

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {State} state */
  panel({ edition }) {
    if (edition !== this.#edition) {
      this.#edition = edition;
      this.#panel = element("div", { id: "rules" });
      this.#draw(this.#panel);
    }
    return this.#panel;
  }

  /** @param {HTMLElement} panel */
  async #draw(panel) {
    const { consult, speech } = this.#context;
    const { tr } = speech;
    const aid = element("div", {}, element("p", { class: "loading" }, tr("Setting out the bot's rules…")));
    fill(panel, aid);
    const { about } = await consult({ do: "about" });
    const how = about && [...descriptions(about), ...howToPlay(about, 3)].filter(Boolean);
    if (how?.length) panel.prepend(folded(tr("About this bot"), () => how, { class: "group" }));
    const reply = await consult({ do: "aid" });
    const reasons = reply.problems.map((problem) => message(problem.message, { class: "hint" }));
    fill(aid, reply.aid ? prose(reply.aid, 3) : reasons);
    // With no reply at all, the link is down, and the next look at this panel asks again.
    if (!about || !(reply.aid || reasons.length)) this.#edition = "";
  }
}

/** @param {PackWords[]} packs */
export const descriptions = (packs) =>
  packs.map(
    ({ title, description }, at) =>
      description && element("p", { dir: "auto" }, at > 0 && element("b", {}, `${title}: `), description),
  );

/**
 * @param {PackWords[]} packs
 * @param {number} level
 */
export const howToPlay = (packs, level) => packs.map(({ how }) => how.length > 0 && prose(how, level));
