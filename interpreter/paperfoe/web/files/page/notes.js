// What the player is to read once. It goes at their next action.

import { button, element, fill, message } from "./dom.js";

/** @import { Context } from "./types.js" */

export class Notes {
  element = element("div", { id: "notes", role: "status" });
  #context;
  #onDismissed;

  /**
   * @param {Context} context
   * @param {() => void} onDismissed
   */
  constructor(context, onDismissed) {
    this.#context = context;
    this.#onDismissed = onDismissed;
  }

  /**
   * @param {string[]} notes
   * @param {boolean} canRedo
   */
  show(notes, canRedo) {
    const { act, pause, sheet, speech } = this.#context;
    const { tr, trIn } = speech;
    const paragraphs = () => notes.map((note) => message(note));
    const dismiss = () => {
      pause();
      fill(this.element);
      this.#onDismissed();
    };
    // An undo may take back more than fits above the game.
    const readAll = () => {
      const redo =
        canRedo && button(trIn("a button", "Redo"), () => act({ do: "redo" }), { class: "go pinned" });
      sheet.open(tr("Notes"), element("div", { class: "first", tabindex: 0 }, paragraphs()), redo);
    };
    const cross = button("×", dismiss, { "aria-label": tr("Dismiss"), class: "plain" });
    const scroller = element("div", { tabindex: 0 }, paragraphs());
    fill(this.element, notes.length > 0 && [scroller, cross]);
    if (scroller.scrollHeight > scroller.clientHeight)
      this.element.append(button(tr("Read it all"), readAll, { class: "all" }));
  }
}
