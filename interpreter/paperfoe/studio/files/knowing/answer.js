// The answer to a question: the work that finds it, and whether the rules have changed since.

import { button, element, fill } from "play/dom.js";
import { wasCalledOff } from "../shell/lane.js";
import { failure, showWork } from "../shell/work.js";

/** @import { Files } from "../keeping/types.js" */
/** @import { AskOptions } from "../shell/lane.js" */
/** @import { Child } from "../types.js" */
/** @import { Gist, Question } from "./question.js" */

/**
 * @template Result
 * @typedef {object} Inquiry
 * @property {string} words What is being done, until the work says more.
 * @property {(options: AskOptions) => Promise<Result>} work
 * @property {(result: Result, isCutShort: boolean) => {gist: Gist, body: Child}} draw
 */

/** Milliseconds. Earlier work gets this long to end by itself, since stopping it means starting Python again. */
const GRACE = 1500;

/** @template Result */
export class Answer {
  #work = element("div");
  #notice = element("div", { class: "notice" });
  #result = element("div", { class: "stack result", tabindex: "-1" });
  #spoken = element("p", { class: "unseen", role: "status" });
  element = element("div", { class: "answer" }, this.#work, this.#notice, this.#result, this.#spoken);
  #question;
  #cheap;
  /** @type {Inquiry<Result> | null} */
  #inquiry = null;
  /** @type {Promise<unknown> | null} */
  #running = null;
  /** The files on which the latest work was begun. @type {Files | null} */
  #tried = null;
  /** @type {{files: Files, gist: Gist} | null} */
  #shown = null;
  #renews = false;
  #wasStopped = false;

  /**
   * @param {Question} question
   * @param {{cheap: number}} options Work that took fewer seconds than this is done again after each edit.
   */
  constructor(question, { cheap }) {
    this.#question = question;
    this.#cheap = cheap;
    question.whileOnShow(() => this.#renew());
    question.studio.project.signals.on("changed", () => this.#sayHowItStands(), question.studio.closed);
  }

  /** @param {Inquiry<Result>} inquiry */
  async ask(inquiry) {
    this.#inquiry = inquiry;
    if (this.#running) await Promise.race([this.#running, new Promise((go) => setTimeout(go, GRACE))]);
    if (this.#inquiry !== inquiry) return;
    const running = showWork(this.#work, this.#question.studio, inquiry.words, (options) =>
      this.#find(inquiry, options),
    );
    this.#running = running;
    this.#sayHowItStands();
    await running;
    if (this.#running !== running) return;
    this.#running = null;
    this.#sayHowItStands();
    this.#renew();
  }

  /** Takes away the result, and does no more about it. */
  clear() {
    this.#inquiry = this.#shown = null;
    fill(this.#result);
    if (!this.#running) fill(this.#work);
    this.#question.say(null);
    this.#sayHowItStands();
  }

  /**
   * Gives what went wrong, if anything.
   * @param {Inquiry<Result>} inquiry
   * @param {AskOptions} options
   * @returns {Promise<Child>}
   */
  async #find(inquiry, options) {
    const { studio } = this.#question;
    let [files, began, wasStopped] = [filesOf(studio.project), 0, false];
    /** @type {Result | undefined} */
    let soFar;
    /** @type {Child} */
    let fault = null;
    /** @type {AskOptions} */
    const watching = {
      stop: options.stop,
      onWait(isWaiting) {
        options.onWait?.(isWaiting);
        files = filesOf(studio.project);
      },
      onProgress: (progress) => {
        options.onProgress?.(progress);
        began ||= performance.now(); // Starting Python is no part of the cost.
        soFar = /** @type {Result | undefined} */ (progress.so_far) ?? soFar;
        if (!this.#question.isOnShow) this.#question.say({ words: `${progress.words}…` });
      },
    };
    const found = await inquiry.work(watching).catch((error) => {
      wasStopped = wasCalledOff(error);
      if (!wasStopped) fault = failure(studio, error);
      return wasStopped ? soFar : undefined;
    });
    if (this.#inquiry !== inquiry) return null;
    const hadFocus = this.#work.contains(document.activeElement);
    this.#tried = files;
    this.#wasStopped = wasStopped && found === undefined;
    this.#renews = !wasStopped && (began && performance.now() - began) < 1000 * this.#cheap;
    if (found !== undefined) this.#show(inquiry.draw(found, wasStopped), files);
    else if (this.#shown && areAlike(this.#shown.files, files)) this.#forget();
    if (hadFocus) this.#result.focus({ preventScroll: true });
    return fault;
  }

  /** What is on show is not out of date, so it would pass for the answer to what was last asked. */
  #forget() {
    this.#shown = null;
    fill(this.#result);
  }

  /**
   * @param {{gist: Gist, body: Child}} drawn
   * @param {Files} files
   */
  #show({ gist, body }, files) {
    const wereOpen = [...this.#result.querySelectorAll("details[open][data-name]")].map(nameOf);
    fill(this.#result, body);
    for (const fold of this.#result.querySelectorAll("details"))
      fold.open ||= wereOpen.includes(nameOf(fold));
    if (gist.words !== this.#shown?.gist.words) this.#spoken.textContent = gist.words;
    this.#shown = { files, gist };
  }

  #renew() {
    const isBehind = this.#tried && !areAlike(this.#tried, filesOf(this.#question.studio.project));
    if (isBehind && this.#renews && !this.#running && this.#question.isOnShow) this.#again();
  }

  #again() {
    if (this.#inquiry) this.ask({ ...this.#inquiry });
  }

  #sayHowItStands() {
    const files = filesOf(this.#question.studio.project);
    const shown = this.#shown;
    const isStale = Boolean(shown && !areAlike(shown.files, files));
    this.#result.classList.toggle("stale", isStale || Boolean(shown && this.#running));
    this.#result.setAttribute("aria-busy", String(Boolean(this.#running)));
    if (shown) this.#question.say(isStale ? { words: `Out of date: ${shown.gist.words}` } : shown.gist);
    else if (this.#inquiry) this.#question.say(null);
    const words = this.#wasStopped
      ? "Stopped."
      : isStale && !this.#renews && "Your rules have changed since this was worked out.";
    const notice = (!this.#running && this.#inquiry && words) || "";
    if (notice === (this.#notice.firstChild?.textContent ?? "")) return;
    const again = () => [this.#result.focus({ preventScroll: true }), this.#again()];
    fill(this.#notice, notice && [element("p", {}, notice), button("Work it out again", again)]);
  }
}

/**
 * With those of the bots that it extends or uses.
 * @param {import("../keeping/project.js").Project} project
 * @returns {Files}
 */
const filesOf = ({ folder, files, neighbours }) =>
  new Map(
    [...new Map(neighbours).set(folder, files)].flatMap(([name, own]) =>
      [...own].map(([path, content]) => [`${name}/${path}`, content]),
    ),
  );

/** @param {Element} fold */
const nameOf = (fold) => fold.getAttribute("data-name");

/**
 * An edit that has been undone is none, and notes to the reader change no answer.
 * @param {Files} some
 * @param {Files} others
 */
function areAlike(some, others) {
  const differs = (/** @type {string} */ path) =>
    !path.endsWith(".md") && some.get(path) !== others.get(path);
  return ![...some.keys(), ...others.keys()].some(differs);
}
