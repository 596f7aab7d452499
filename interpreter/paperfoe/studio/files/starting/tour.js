// The guided tour: a band above the workbench that leads through a real bot, one part at a time.

import { button, element, fill, message } from "play/dom.js";
import { addressOf, shelvedTemplate } from "./beginning.js";
import { STOPS } from "./tour-stops.js";

/** @import { Studio } from "../types.js" */
/** @import { Start } from "./beginning.js" */

/** @param {Start} start */
export async function startTour(start) {
  location.assign(`${addressOf(await shelvedTemplate(start, "dice-table", "The raiders"))}&tour=1`);
}

/**
 * The stop is kept in the address, so that the tour goes on after a reload.
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountTour(parent, studio) {
  const first = Number(new URLSearchParams(location.hash.slice(1)).get("tour")) - 1;
  if (!STOPS[first]) return;
  let at = first;
  const words = element("div", { "aria-live": "polite" });
  const helping = element("span");
  const back = button("Back", () => at && show(at - 1));
  const next = button("", () => (STOPS[at + 1] ? show(at + 1) : end()), { class: "main" });
  const leave = button("×", () => end(), { class: "quiet", "aria-label": "End the tour" });
  fill(parent, words, element("div", { class: "keys" }, helping, back, next, leave));
  parent.hidden = false;

  /** @param {number} number */
  function show(number) {
    at = number;
    const { title, say, place, prepare, help } = STOPS[at];
    history.replaceState(history.state, "", `${addressOf(studio.project.folder)}&tour=${at + 1}`);
    fill(words, element("h2", {}, element("span", {}, `${at + 1} of ${STOPS.length}`), title), message(say));
    fill(helping, help && button("Do it for me", () => help(studio)));
    back.ariaDisabled = String(!at);
    next.textContent = STOPS[at + 1] ? "Next" : "Finish";
    const pressed = [back, next].find((key) => key === document.activeElement);
    prepare(studio);
    (pressed ?? next).focus(); // Or else one more Enter would go into the text.
    outline(place);
  }

  function end() {
    history.replaceState(history.state, "", addressOf(studio.project.folder));
    parent.hidden = true;
    outline("");
  }

  show(at);
}

/** @param {string} id */
function outline(id) {
  document.querySelector(".toured")?.classList.remove("toured");
  document.getElementById(id)?.classList.add("toured");
}
