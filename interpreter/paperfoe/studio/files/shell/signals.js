// How the parts of the page hear of one another without importing one another.

/** @template Kinds What goes with each name. */
export class Signals {
  #target = new EventTarget();
  /** The latest of each, for a part that is made after it was told. @type {Partial<Kinds>} */
  last = {};

  /**
   * @template {keyof Kinds & string} Name
   * @param {Name} name
   * @param {Kinds[Name]} detail
   */
  tell(name, detail) {
    this.last[name] = detail;
    this.#target.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /**
   * @template {keyof Kinds & string} Name
   * @param {Name} name
   * @param {(detail: Kinds[Name]) => unknown} heed
   * @param {AbortSignal} [signal] Ends the listening.
   */
  on(name, heed, signal) {
    this.#target.addEventListener(name, (event) => heed(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }
}
