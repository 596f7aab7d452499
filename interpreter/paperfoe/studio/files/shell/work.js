// Long work on show: its progress, a way to stop it, and what went wrong.

import { button, element, fill, message } from "play/dom.js";
import { playCaseButton } from "../trying/case-button.js";
import { Refusal, wasCalledOff } from "./lane.js";

/** @import { Spot, Trouble } from "../declarations/messages.js" */
/** @import { Child, Studio } from "../types.js" */
/** @import { AskOptions } from "./lane.js" */

/** @type {WeakMap<HTMLElement, AbortController>} */
const running = new WeakMap();

/**
 * Fills `parent` with a progress bar, and then with what the work gives. Earlier work there is stopped.
 * @param {HTMLElement} parent
 * @param {Studio} studio
 * @param {string} words
 * @param {(options: AskOptions) => Promise<Child>} work
 */
export async function showWork(parent, studio, words, work) {
  running.get(parent)?.abort();
  const stopping = new AbortController();
  running.set(parent, stopping);
  const label = element("span", {}, words);
  const bar = element("progress", { "aria-label": words });
  fill(
    parent,
    element(
      "div",
      { class: "working" },
      label,
      bar,
      button("Stop", () => stopping.abort()),
    ),
  );
  const shown = await work({
    stop: AbortSignal.any([stopping.signal, studio.closed]),
    onWait(isWaiting) {
      label.textContent = isWaiting
        ? "Waiting its turn. Other work, such as proofs or games, is still going on…"
        : words;
    },
    onProgress({ words, done, total }) {
      label.textContent = words;
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
    },
  }).catch((error) => failure(studio, error));
  if (running.get(parent) === stopping) fill(parent, shown);
}

/**
 * @param {Studio} studio
 * @param {unknown} error
 */
export function failure(studio, error) {
  if (wasCalledOff(error)) return element("p", { class: "soft" }, "Stopped.");
  if (!(error instanceof Refusal))
    return message(error instanceof Error ? error.message : String(error), { class: "bad" });
  return element(
    "ul",
    { class: "troubles" },
    error.troubles.map((trouble) => troubleItem(studio, trouble)),
  );
}

/**
 * @param {Studio} studio
 * @param {Trouble} trouble
 * @param {Child[]} more
 */
export function troubleItem(studio, { severity, spot, hint, message: words, case: shown }, ...more) {
  const hinted = hint && message(hint, { class: "soft" });
  return element(
    "li",
    { class: severity },
    message(words),
    hinted,
    spot && spotLink(studio, spot),
    shown && playCaseButton(studio, shown),
    more,
  );
}

/**
 * @param {Studio} studio
 * @param {Spot} spot
 * @param {Child} [label]
 */
export function spotLink(studio, spot, label = `${spot.path}, line ${spot.line}`) {
  return button(label, () => studio.signals.tell("open", spot), { class: "link" });
}
