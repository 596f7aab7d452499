// The page's link to the Python in its worker, and to what the browser stores.

import { addonStore } from "./addon-store.js";
import { Channel } from "./channel.js";
import { guardGames, riskOfClearing } from "./clearing.js";
import { listGames, offerFoundGame } from "./finding.js";
import { lastLanguage, lastScreen } from "./last-screen.js";
import { QUERIES } from "./store.js";

/** @import { Request } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Act, Link, Play } from "./types.js" */

/** @implements {Link} */
export class SiteLink {
  addons = addonStore;
  #channel;
  #onStarted;
  /** @type {Play | null} */
  #play = null;
  #isStored = true;
  #isOutdated = false;
  #isGuarded = false;

  /**
   * @param {Worker} worker It runs worker.js, and is ended when the game is unmounted.
   * @param {() => void} [onStarted] Called once Python has started, or has failed to.
   */
  constructor(worker, onStarted) {
    this.#onStarted = onStarted;
    this.#channel = new Channel(worker);
  }

  /** @param {Speech} speech */
  whileStarting({ tr }) {
    return tr("The bot is getting ready. The first visit fetches Python, and takes longest.");
  }

  /** @param {Play} play */
  start(play) {
    const { look, signal } = play;
    this.#play = play;
    lastLanguage()
      .then((language) => language && play.speakMeanwhile(language))
      .catch(console.warn);
    lastScreen()
      .then((state) => state && play.showMeanwhile(state))
      .catch(console.warn);
    look()
      .finally(this.#onStarted)
      .then((isReady) => (isReady ? offerFoundGame(play) : undefined))
      .catch(console.warn);
    // Another tab may have played on.
    document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
    signal.addEventListener("abort", () => this.#channel.close());
  }

  /**
   * @param {Request} request
   * @param {Speech} speech
   */
  async send(request, { tr }) {
    if (!QUERIES.includes(request.do) && !this.#isGuarded && this.#play) {
      this.#isGuarded = true;
      guardGames(this.#play).catch(console.warn);
    }
    const answer = await this.#channel.ask(request);
    if (!answer)
      throw new Error(
        tr("The bot could not start. Check your connection and reload, or try a newer browser."),
      );
    const { reply, error = "", isStored, hasFailedToStore } = answer;
    this.#isStored = isStored;
    if (this.#isOutdated) this.announceEdition();
    if (hasFailedToStore)
      reply?.notes.push(tr("This browser will not store the game. Export it, under More, before you stop."));
    if (reply) return reply;
    const outcome = isStored
      ? tr("Your game is kept.")
      : tr("This browser has not stored your latest moves.");
    const stopped = tr("The bot has stopped: {reason}", { reason: error });
    throw new Error(`${stopped}\n${tr("Reload to try again.")} ${outcome}`);
  }

  /**
   * @param {Act} act
   * @param {Act} _consult
   * @param {Speech} speech
   */
  async aboutSaves(act, _consult, speech) {
    const { tr } = speech;
    const saving = this.#isStored
      ? tr("The game is saved in this browser after every answer.")
      : tr("This browser will not store the game.");
    const offline = navigator.serviceWorker?.controller
      ? tr("This app is ready to play offline.")
      : tr("This app is not stored for offline play.");
    const exporting = tr("Export it to keep a copy, or to play it elsewhere.");
    const words = [saving, exporting, await riskOfClearing(speech), offline].filter(Boolean).join(" ");
    return { words, ...(await listGames(act, speech).catch(() => ({ earlier: [], elsewhere: [] }))) };
  }

  announceEdition() {
    this.#isOutdated = true;
    this.#play?.setNotice("edition", ({ tr }) => ({
      words: this.#isStored
        ? tr("There is a new edition of this bot. Your game is kept.")
        : tr("There is a new edition of this bot. Export your game first, under More."),
      buttons: { [tr("Reload")]: () => location.reload() },
    }));
  }
}
