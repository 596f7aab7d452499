// Questions that need an answer, and notices that do not.

import { button, element, message } from "play/dom.js";
import { wasCalledOff } from "./lane.js";

/** @import { Child } from "../types.js" */

const NOTICE_LASTS = 8000;
const notices = element("div", { id: "notices", role: "status" });
document.body.append(notices);

/**
 * The first answer is what Enter gives. A field among `body` is checked by the browser before that.
 * @template {string} Label
 * @param {string} title
 * @param {Child} body
 * @param {Label[]} answers
 * @returns {Promise<Label | null>} Null if it is cancelled.
 */
export function choose(title, body, answers) {
  const keys = answers.map((label, at) => element("button", { value: label, class: !at && "main" }, label));
  const cancel = button(answers.length ? "Cancel" : "Close", () => dialog.close());
  const inside = [element("h2", {}, title), body, element("div", { class: "keys" }, keys, cancel)];
  const dialog = element("dialog", { "aria-label": title }, element("form", { method: "dialog" }, inside));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(answers.find((label) => label === dialog.returnValue) ?? null);
    });
  });
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} answer What the button says.
 * @param {{value?: string, fault?: (typed: string) => string}} options `fault` says what is wrong, if anything.
 */
export async function askForWords(title, label, answer, { value = "", fault = () => "" } = {}) {
  const judge = () => field.setCustomValidity(fault(field.value.trim()));
  const field = element("input", { value, required: true, autofocus: true, oninput: judge });
  judge();
  const choosing = choose(title, element("label", {}, label, field), [answer]);
  field.select();
  return (await choosing) && field.value.trim();
}

/**
 * One with buttons, or a bad one, stays until it is closed. Gives a function that closes it.
 * @param {string} words
 * @param {{buttons?: Record<string, () => unknown>, isBad?: boolean}} options
 */
export function notify(words, { buttons = {}, isBad = false } = {}) {
  for (const old of notices.children) if (old.getAttribute("data-words") === words) old.remove();
  /** @type {() => void} */
  const close = () => notice.remove();
  const keys = Object.entries(buttons).map(([label, act]) => button(label, () => [close(), act()]));
  const dismiss = button("×", close, { class: "quiet", "aria-label": "Close this notice" });
  const notice = element(
    "div",
    { class: isBad && "bad", "data-words": words },
    message(words),
    keys,
    dismiss,
  );
  notices.append(notice);
  if (!keys.length && !isBad) setTimeout(close, NOTICE_LASTS);
  return close;
}

/** Notices stand above this part, which is at the foot of the page, so as not to hide it. @param {HTMLElement} part */
export function keepNoticesOff(part) {
  new ResizeObserver(() => notices.style.setProperty("--clear-of", `${part.offsetHeight}px`)).observe(part);
}

/** For the `catch` of whatever the designer asked for. @param {unknown} error */
export function complain(error) {
  if (!wasCalledOff(error)) notify(error instanceof Error ? error.message : String(error), { isBad: true });
}
