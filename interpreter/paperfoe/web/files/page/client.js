// The state of one game, and the requests that change it. It draws nothing, and knows no rules.

/** @import { ReasonView, Reply, Request, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Link } from "./types.js" */

/**
 * Whoever shows the game.
 * @typedef {object} Watcher
 * @property {(isActing: boolean) => void} onActing
 * @property {(isWaking: boolean) => void} onWaking Whether what is shown is only remembered.
 * @property {(words: string) => void} onTrouble With no words, the link is well.
 * @property {(reply: Reply, action: Request | null, before: State | null) => void} onReply
 *   `action` is null if the player did nothing here.
 */

/** @returns {Reply} */
const noReply = () => ({ ok: false, notes: [], lines: [], problems: [] });

export class Client {
  /** @type {State | null} */
  state = null;
  #link;
  #watcher;
  #signal;
  #speech;
  #isActing = false;
  /** The codes of the languages that the player wants. @type {string[]} */
  #wanted = [];
  #needsRetelling = false;
  /** @type {Promise<void> | null} */
  #looking = null;
  /** The last request of `keep`, until it has been answered. @type {Promise<Reply> | null} */
  #keeping = null;
  /** @type {Promise<ReasonView[][] | undefined> | null} */
  #explained = null;

  /**
   * @param {Link} link
   * @param {Watcher} watcher
   * @param {Speech} speech
   * @param {AbortSignal} signal Once it is aborted, nothing is sent and no reply is heeded.
   */
  constructor(link, watcher, speech, signal) {
    this.#speech = speech;
    this.#link = link;
    this.#watcher = watcher;
    this.#signal = signal;
  }

  /**
   * One at a time, and only on the state that the player saw.
   * @param {Request} action
   */
  async act(action) {
    if (this.#isActing || !this.state || this.#signal.aborted) return noReply();
    this.#setActing(true);
    if (this.#keeping) await this.#keeping;
    const { at, language } = this.state;
    await this.#looking;
    this.#needsRetelling ||= language.code !== this.state.language.code;
    const reply = await this.#exchange({ ...action, at }, language.code);
    this.#setActing(false);
    this.#heed(reply, action);
    this.#retellIfDue();
    return reply;
  }

  /**
   * For what is saved while the player goes on typing. Each waits for the one before, and none is dropped.
   * @param {Request} request
   */
  async keep(request) {
    if (this.#isActing) return noReply();
    const keeping = Promise.all([this.#keeping, this.#looking]).then(async () => {
      const reply = await this.#exchange({ ...request, at: this.state?.at });
      this.#heed(reply, null);
      return reply;
    });
    this.#keeping = keeping;
    const reply = await keeping;
    if (this.#keeping === keeping) this.#keeping = null;
    this.#retellIfDue();
    return reply;
  }

  async look() {
    if (!this.#isActing && !this.#looking && !this.#keeping) {
      this.#needsRetelling = false;
      this.#looking = this.#exchange({ do: "look" }).then((reply) => this.#heed(reply, null));
      await this.#looking;
      this.#looking = null;
      this.#retellIfDue();
    }
    return this.state !== null;
  }

  /** @param {string[]} languages The most wanted first. */
  want(languages) {
    [this.#wanted, this.#needsRetelling] = [languages, true];
    if (this.state) this.#retellIfDue();
  }

  /** If a request is on its way, this is called again after it. */
  #retellIfDue() {
    if (this.#needsRetelling) this.look();
  }

  /** @param {State} state As it was last seen. The first reply overrules it. */
  async showMeanwhile(state) {
    if (this.state || !this.#looking || this.#signal.aborted) return;
    this.#watcher.onWaking(true);
    this.#heed({ ...noReply(), state }, null);
    await this.#looking;
    this.#watcher.onWaking(false);
  }

  /** For a request that changes nothing. Its reply is the asker's to show. @param {Request} request */
  consult(request) {
    return this.#exchange({ ...request, at: this.state?.at });
  }

  /** The reasons for each of this turn's orders are worked out only when the player asks for one. */
  async explain() {
    this.#explained ??= this.#exchange({ do: "why", at: this.state?.at }).then(({ why }) => why);
    const why = await this.#explained;
    if (!why) this.#explained = null;
    return why;
  }

  /** @param {boolean} isActing */
  #setActing(isActing) {
    this.#isActing = isActing;
    if (!this.#signal.aborted) this.#watcher.onActing(isActing);
  }

  /**
   * Only a look changes the language. Other requests may hold words that the player saw.
   * @param {Request} request
   */
  async #exchange(request, seen = this.state?.language.code) {
    const languages = seen && request.do !== "look" ? [seen] : this.#wanted;
    if (this.#signal.aborted) return noReply();
    try {
      const reply = await this.#link.send({ ...request, stamp: this.state?.stamp, languages }, this.#speech);
      this.#watcher.onTrouble("");
      return reply;
    } catch (error) {
      this.#watcher.onTrouble(error instanceof Error ? error.message : String(error));
      return noReply();
    }
  }

  /**
   * @param {Reply} reply
   * @param {Request | null} action
   */
  #heed(reply, action) {
    if (this.#signal.aborted) return;
    const before = this.state;
    this.state = reply.state ?? before;
    if (this.state?.stamp !== before?.stamp) this.#explained = null;
    this.#watcher.onReply(reply, action, before);
  }
}
