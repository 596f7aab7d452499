// The manual's own pane, so that a page of it can be followed with the text and the game in sight.

import { button, element } from "play/dom.js";
import { showManual } from "../writing/manual.js";

/** @import { Studio } from "../types.js" */

const KEPT_AS = "paperfoe studio: the manual is open";

/**
 * An address that ends in `&manual=tutorial.md` opens it at that page.
 * @param {Studio} studio
 */
export function manualPane({ lanes, signals, closed }) {
  const pane = element("section", { id: "manual", "aria-label": "Manual", hidden: true });
  const key = button("Manual", () => (pane.hidden ? show() : hide()), {
    id: "manual-key",
    "aria-controls": "manual",
    "aria-expanded": "false",
  });
  /** @type {((address: string) => void) | undefined} */
  let turnTo;

  /** @param {string} [address] */
  function show(address) {
    setShown(true);
    if (!turnTo) turnTo = showManual(pane, lanes.typing, address);
    else if (address) turnTo(address);
  }

  const hide = () => setShown(false);

  /** @param {boolean} isShown */
  function setShown(isShown) {
    pane.hidden = !isShown;
    key.ariaExpanded = String(isShown);
    history.replaceState({ [KEPT_AS]: isShown }, "", location.hash.replace(/&manual=[^&]*/, ""));
  }

  signals.on("manual", show, closed);
  // On a narrow screen it lies over the panels.
  signals.on("panel", () => pane.offsetLeft > 0 && hide(), closed);
  const wanted = new URLSearchParams(location.hash.slice(1)).get("manual");
  if (wanted || history.state?.[KEPT_AS]) show(wanted || undefined);
  return { pane, key };
}
