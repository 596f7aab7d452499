// One of the panel's questions. Its heading keeps the gist of the answer in sight while it is closed.

import { element } from "play/dom.js";

/** @import { Studio } from "../types.js" */

/** @typedef {{words: string, tone?: "good" | "bad" | "warn"}} Gist */

const PAUSE_IN_TYPING = 700;

export class Question {
  body = element("div", { class: "stack padded" });
  #panel;
  #about;
  #gist;
  /** @type {(() => unknown)[]} */
  #followers = [];

  /**
   * @param {HTMLElement} panel
   * @param {Studio} studio
   * @param {{id: string, title: string, about: string, mount: (question: Question) => void}} about
   */
  constructor(panel, studio, { id, title, about, mount }) {
    this.studio = studio;
    this.#panel = panel;
    this.#about = about;
    this.#gist = element("span", { class: "gist" }, about);
    const heading = element("summary", {}, element("h2", {}, title), this.#gist);
    this.element = element(
      "details",
      { id: `know-${id}`, name: "know", class: "question" },
      heading,
      this.body,
    );
    panel.append(this.element);

    let isMounted = false;
    const catchUp = () => {
      if (!this.isOnShow || studio.closed.aborted) return;
      if (!isMounted) mount(this);
      isMounted = true;
      for (const follow of this.#followers) follow();
    };
    let timer = 0;
    const afterAPause = () => {
      clearTimeout(timer);
      timer = setTimeout(catchUp, PAUSE_IN_TYPING);
    };
    this.element.addEventListener("toggle", () => {
      // A long answer above it has just closed.
      if (this.isOnShow) heading.scrollIntoView({ block: "nearest" });
      catchUp();
    });
    studio.signals.on("panel", catchUp, studio.closed);
    studio.signals.on(
      "question",
      (wanted) => wanted === id && this.element.setAttribute("open", ""),
      studio.closed,
    );
    studio.project.signals.on("changed", afterAPause, studio.closed);
  }

  get isOnShow() {
    return this.element.open && !this.#panel.hidden;
  }

  /** It is called each time that the question comes on show, and after edits while it is. @param {() => unknown} follow */
  whileOnShow(follow) {
    this.#followers.push(follow);
  }

  /** With none, it says what the question is about. @param {Gist | null} gist */
  say(gist) {
    const { words, tone } = gist ?? { words: this.#about };
    this.#gist.textContent = words;
    this.#gist.className = `gist ${tone ?? ""}`;
  }
}
