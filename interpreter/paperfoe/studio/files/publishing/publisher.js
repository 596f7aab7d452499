// What the parts of the Publish panel share.

import { button, element, fill } from "play/dom.js";
import { bytesOf } from "../keeping/content.js";
import { complain } from "../shell/dialogs.js";
import { download } from "../shell/download.js";
import { Signals } from "../shell/signals.js";
import { showWork, troubleItem } from "../shell/work.js";

/** @import { Trouble } from "../declarations/messages.js" */
/** @import { Download } from "../declarations/publishing.js" */
/** @import { AskOptions } from "../shell/lane.js" */
/** @import { Child, Studio } from "../types.js" */

const MOST_TROUBLES = 5;

export class Publisher {
  /** @type {Signals<{published: null}>} */
  signals = new Signals();

  /**
   * @param {Studio} studio
   * @param {HTMLElement} panel
   */
  constructor(studio, panel) {
    this.studio = studio;
    this.isShown = () => !panel.hidden;
  }

  /** @param {string} what Such as "the web site". */
  async published(what) {
    await this.studio.project.mark("published", `Published ${what}`).catch(complain);
    this.signals.tell("published", null);
  }

  /**
   * Saves the file, and gives words that say so.
   * @param {Download} file
   * @param {string} what
   */
  async handOver({ name, base64 }, what) {
    const bytes = bytesOf(base64);
    download(name, bytes);
    await this.published(what);
    const size =
      bytes.length < 1e6 ? `${Math.ceil(bytes.length / 1e3)} kB` : `${(bytes.length / 1e6).toFixed(1)} MB`;
    return element("p", { class: "good" }, element("b", {}, name), ` (${size}) is in your downloads.`);
  }

  /**
   * A button, and the place where its work is shown. An edit clears a result, which is then out of date.
   * @param {string} label
   * @param {string} words
   * @param {(options: AskOptions) => Promise<Child>} work
   */
  job(label, words, work) {
    const { studio } = this;
    const outcome = element("div", { class: "stack outcome", role: "status" });
    const isAtWork = () => outcome.querySelector(".working") !== null;
    async function start() {
      if (isAtWork()) return;
      await showWork(outcome, studio, words, work);
      if (document.activeElement === key) outcome.scrollIntoView({ block: "nearest" });
    }
    const key = button(label, start, { class: "main" });
    studio.project.signals.on("changed", () => isAtWork() || fill(outcome), studio.closed);
    return { key, outcome };
  }

  /** @param {Trouble[]} troubles */
  listed(troubles) {
    const first = troubles.slice(0, MOST_TROUBLES).map((trouble) => troubleItem(this.studio, trouble));
    const others = troubles.length - first.length;
    return [
      first.length > 0 && element("ul", { class: "troubles" }, first),
      others > 0 && element("p", { class: "soft" }, `And ${others} more.`),
    ];
  }
}
