// The game of a bot that came in a link. Python is in a lane, and the browser keeps a game for each link.

import { transact } from "play/database.js";
import { progressOf } from "play/games.js";

/** @import { Request } from "play/messages.js" */
/** @import { Speech } from "play/speech.js" */
/** @import { Act, Link, Play } from "play/types.js" */
/** @import { LinkedBot } from "../declarations/receiving.js" */
/** @import { Lane } from "../shell/lane.js" */

/**
 * @typedef {{when: number, save: string}} Earlier
 * @typedef {LinkedBot & {save: string | null, played: number, earlier: Earlier[]}} Kept
 *   `played` is 0 while the game is untouched.
 */

const DATABASE = "paperfoe links";

/** @implements {Link} */
export class LinkedGame {
  #lane;
  #link;
  /** @type {Kept} */
  #kept;
  #isStored = true;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Lane} lane
   * @param {string} link
   * @param {LinkedBot} bot
   */
  constructor(lane, link, bot) {
    this.#lane = lane;
    this.#link = link;
    this.#kept = { ...bot, save: null, played: 0, earlier: [] };
  }

  /** @param {Speech} speech */
  whileStarting({ tr }) {
    return tr("The bot is getting ready.");
  }

  /** @param {Speech} speech */
  offers({ tr }) {
    return { [tr("Open in the studio")]: () => location.assign(`#open=${this.#link}`) };
  }

  /** @param {Play} play */
  start({ look, signal }) {
    look();
    // Another tab may have played on.
    document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  }

  /**
   * @param {Request} request
   * @param {Speech} speech
   */
  send(request, { tr }) {
    return this.#alone(async () => {
      const before = this.#kept;
      const given = { link: this.#link, request: { ...request }, save: before.save };
      const { reply, save, aside } = await this.#lane.ask("receiving.play", given);
      const resumed = request.do === "import" && reply.ok && !reply.state?.misfits.length && request.save;
      const earlier = [...aside.map((save) => ({ when: Date.now(), save })), ...before.earlier];
      if (save !== before.save || aside.length || resumed) {
        const played = reply.state?.is_untouched ? 0 : Date.now();
        await this.#keep({ save, played, earlier: earlier.filter((game) => game.save !== resumed) });
        if (!this.#isStored)
          reply.notes.push(
            tr("This browser will not store the game. Export it, under More, before you stop."),
          );
      }
      return reply;
    });
  }

  /**
   * A game from another link of the same name may be an earlier version's, or a stranger's.
   * @param {Act} act
   * @param {Act} _consult
   * @param {Speech} speech
   */
  async aboutSaves(act, _consult, { tr }) {
    const { key, name, earlier } = this.#kept;
    /** @param {Earlier} game */
    const listed = (game) => ({
      ...game,
      ...progressOf(game.save),
      resume: () => act({ do: "import", save: game.save }),
    });
    /** @param {Earlier} game */
    const remove = ({ save }) =>
      this.#alone(() => this.#keep({ earlier: this.#kept.earlier.filter((game) => game.save !== save) }));
    const others = (await allKept().catch(() => [])).filter(
      (other) => other.name === name && other.key !== key,
    );
    const saving = this.#isStored
      ? tr("The game is saved in this browser after every answer. Open the same link to go on.")
      : tr("This browser will not store the game.");
    return {
      words: [saving, tr("Export it to keep a copy, or to play it elsewhere.")].join(" "),
      earlier: earlier.map((game) => ({ ...listed(game), remove: () => remove(game) })),
      elsewhere: others
        .flatMap(({ save, played, title, earlier }) =>
          [...(save && played ? [{ save, when: played }] : []), ...earlier].map((game) => ({
            ...listed(game),
            from: tr("{title}, from another link", { title }),
          })),
        )
        .sort((one, other) => other.when - one.when),
    };
  }

  /**
   * No other tab or request reads or writes the game until this job is done.
   * @template Result
   * @param {() => Promise<Result>} job
   * @returns {Promise<Result>}
   */
  #alone(job) {
    const { key } = this.#kept;
    const caughtUp = async () => {
      if (this.#isStored) this.#kept = (await keptFor(key).catch(() => null)) ?? this.#kept;
      return job();
    };
    const locked = async () => await (navigator.locks?.request(`${DATABASE} ${key}`, caughtUp) ?? caughtUp());
    const done = this.#queue.then(locked);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Partial<Kept>} changes */
  async #keep(changes) {
    const kept = { ...this.#kept, ...changes };
    this.#kept = kept;
    const storing = transact(DATABASE, "readwrite", (all) => all.put(kept, kept.key));
    this.#isStored = await storing.then(Boolean, () => false);
  }
}

/** @returns {Promise<Kept[]>} */
const allKept = async () => (await transact(DATABASE, "readonly", (kept) => kept.getAll())).result;

/**
 * @param {string} key
 * @returns {Promise<Kept | undefined>}
 */
const keptFor = async (key) => (await transact(DATABASE, "readonly", (kept) => kept.get(key))).result;
