// A game's one dialog, for events, corrections and new games.

import { Back } from "./back.js";
import { button, element, fill } from "./dom.js";

/** @import { Child, Context } from "./types.js" */

export class Sheet {
  element = element("dialog", { id: "sheet", "aria-labelledby": "sheet-title" });
  complaint = element("div", { class: "complaint", role: "alert" });
  #behind;
  #isModal;
  #context;
  #back;

  /**
   * @param {HTMLElement} behind The rest of the game.
   * @param {boolean} isModal If not, it covers only the game, and the page around that can still be used.
   * @param {Pick<Context, "focus" | "pause" | "speech">} context
   * @param {AbortSignal} signal
   */
  constructor(behind, isModal, context, signal) {
    this.#behind = behind;
    this.#isModal = isModal;
    this.#context = context;
    this.#back = isModal ? new Back(this.element, () => this.close(), signal) : null;
    this.element.addEventListener("click", ({ target }) => target === this.element && this.close());
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && !isModal && this.close());
  }

  /**
   * @param {string} title
   * @param {Child[]} body
   */
  open(title, ...body) {
    const { tr } = this.#context.speech;
    const cross = button("×", () => this.close(), { "aria-label": tr("Close"), class: "plain" });
    const top = element("div", { class: "top" }, element("h2", { id: "sheet-title" }, title), cross);
    const inside = element("div", { class: "inside" }, body, this.complaint);
    fill(this.complaint);
    fill(this.element, this.#isModal ? [top, inside] : element("div", { class: "leaf" }, top, inside));
    if (this.#isModal) this.element.showModal();
    else this.element.show();
    this.#behind.inert = !this.#isModal;
    this.#back?.follow();
    this.#context.pause();
    this.#context.focus.toControl(inside, cross);
  }

  close() {
    if (this.element.open) this.#context.pause();
    this.#behind.inert = false;
    this.element.close();
  }
}
