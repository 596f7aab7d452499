// The second half of a double tap must not land on whatever the first half brought under the finger.
// So the controls are disabled while an action is on its way, and for a moment after the page has changed.
// `aria-disabled` tells screen readers and test drivers so, and unlike `disabled` it leaves the focus alone.

/** Milliseconds: longer than a double tap, and shorter than reading a question. */
const MOMENT = 400;

export class Pause {
  #frame;
  #isHeld = false;
  #isByKeys = false;
  #isTouchScreen = false;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {HTMLElement} frame What is disabled.
   * @param {HTMLElement} within Where the player's keys and taps are meant for this game.
   * @param {AbortSignal} signal
   */
  constructor(frame, within, signal) {
    const first = { capture: true, signal };
    this.#frame = frame;
    within.addEventListener("click", (event) => this.#isPaused && refuse(event), first);
    within.addEventListener("keydown", (event) => this.#onKey(event), first);
    within.addEventListener("pointerdown", (event) => this.#onPointer(event), first);
    signal.addEventListener("abort", () => {
      this.#isHeld = false;
      this.#end();
    });
  }

  /** At a keyboard there is no finger to mind. */
  begin() {
    clearTimeout(this.#timer);
    this.#timer = this.#isByKeys ? undefined : setTimeout(() => this.#end(), MOMENT);
    this.#show();
  }

  /** @param {boolean} isHeld Whether an action is on its way. */
  hold(isHeld) {
    this.#isHeld = isHeld;
    this.begin();
  }

  get #isPaused() {
    return this.#isHeld || this.#timer !== undefined;
  }

  #end() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#show();
  }

  #show() {
    if (this.#isPaused) this.#frame.setAttribute("aria-disabled", "true");
    else this.#frame.removeAttribute("aria-disabled");
  }

  /** A fresh key press is always meant, but a held Enter is one press. @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.repeat) return event.key === "Enter" && refuse(event);
    // A phone's keyboard slides away from over the buttons, as a sheet does.
    this.#isByKeys = !this.#isTouchScreen || event.key === "Tab";
    this.#end();
  }

  /** @param {PointerEvent} event */
  #onPointer({ pointerType }) {
    this.#isByKeys = false;
    this.#isTouchScreen = pointerType !== "mouse";
  }
}

/** @param {Event} event */
function refuse(event) {
  event.preventDefault();
  event.stopPropagation();
}
