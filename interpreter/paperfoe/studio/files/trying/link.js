// What the player's page talks to in the studio.

import { progressOf } from "play/games.js";
import { GameMemory } from "./memory.js";

/** @import { Request } from "play/messages.js" */
/** @import { Act } from "play/types.js" */
/** @import { Tried } from "../declarations/trying.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */

const KEPT = "This game is only for trying the bot. It is kept until you close this tab.";
const NOT_KEPT =
  "This game is only for trying the bot. The browser has no room for it, so a reload will end it.";

export class GameLink {
  whileStarting = () => "The bot is getting ready.";
  /** The files that the game has last looked at. @type {Files | null} */
  seen = null;
  #studio;
  #memory;
  #heed;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Studio} studio
   * @param {(tried: Tried | null, files: Files) => void} heed Null means that Python gave no answer.
   */
  constructor(studio, heed) {
    this.#studio = studio;
    this.#memory = new GameMemory(studio.project.folder);
    this.#heed = heed;
  }

  /** The request that began this game. */
  get beginning() {
    return this.#memory.present.start;
  }

  /** @param {Request} request */
  send(request) {
    const { project, lanes } = this.#studio;
    return this.#inTurn(async () => {
      const { files } = project;
      let tried = null;
      try {
        tried = await lanes.playing.ask("trying.play", {
          request: { ...request },
          memory: this.#memory.present,
        });
        this.#memory.keep(tried.memory, tried.aside);
        if (request.do === "look") this.seen = files;
        return tried.reply ?? { ok: false, notes: [], lines: [], problems: [] };
      } finally {
        this.#heed(tried, files);
      }
    });
  }

  /** @param {string} title */
  turnAsExample(title) {
    const { playing } = this.#studio.lanes;
    return this.#inTurn(() => playing.ask("trying.keep_turn", { title, memory: this.#memory.present }));
  }

  /** @param {Act} act */
  async aboutSaves(act) {
    const earlier = this.#memory.earlier.map(({ save, when }) => ({
      ...progressOf(save),
      save,
      when,
      resume: () => act({ do: "import", save, renamed: true }),
    }));
    return { words: this.#memory.isStored ? KEPT : NOT_KEPT, earlier, elsewhere: [] };
  }

  /**
   * Each request takes the game as the one before has left it.
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const working = this.#queue.then(work);
    this.#queue = working.catch(() => {});
    return working;
  }
}
