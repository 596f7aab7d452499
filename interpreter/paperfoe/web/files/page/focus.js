// Where the keyboard's focus is, and where it should go.

import { keepAboveKeyboard } from "./keyboard.js";

export class Focus {
  #within;
  #isByTouch = matchMedia("(pointer: coarse)").matches;

  /**
   * @param {HTMLElement} within Where the player's keys and taps are meant for this game.
   * @param {AbortSignal} signal
   */
  constructor(within, signal) {
    /** @param {PointerEvent} event */
    const onPointer = ({ pointerType }) => {
      this.#isByTouch = pointerType !== "mouse";
    };
    /** @param {KeyboardEvent} event */
    const onKey = ({ key }) => {
      if (key === "Tab") this.#isByTouch = false;
    };
    this.#within = within;
    within.addEventListener("pointerdown", onPointer, { signal });
    within.addEventListener("keydown", onKey, { signal });
    if (within === document.documentElement) keepAboveKeyboard(within, signal);
  }

  get current() {
    const root = this.#within.getRootNode();
    const found = root instanceof ShadowRoot || root instanceof Document ? root.activeElement : null;
    return found instanceof HTMLElement ? found : null;
  }

  /** Whether what had the focus has gone. */
  get isLost() {
    const { activeElement, body } = this.#within.ownerDocument;
    return activeElement === body || Boolean(this.current?.hidden);
  }

  /** In the page around the game, where a reply that comes late must not interrupt. */
  get #isTypingOutside() {
    return !this.current && Boolean(this.#within.ownerDocument.activeElement?.matches(":read-write"));
  }

  /**
   * Under a finger no control takes the focus: a key would look chosen, and a keyboard would hide the orders.
   * @param {HTMLElement} inside
   * @param {Element | null} otherwise
   */
  toControl(inside, otherwise) {
    const control = inside.querySelector(".first") ?? inside.querySelector("button, input, select");
    const target = control && !this.#isByTouch ? control : otherwise;
    if (!(target instanceof HTMLElement) || this.#isTypingOutside) return;
    // After typing, a browser would draw its ring for the keyboard's user, though a finger is at work.
    target.classList.toggle("unringed", this.#isByTouch);
    target.addEventListener("blur", () => target.classList.remove("unringed"), { once: true });
    target.focus({ preventScroll: true });
    if (target instanceof HTMLInputElement) target.select();
  }
}
