// The edge between the text and the panels, which can be dragged or moved by the arrow keys.

import { element } from "play/dom.js";

const NARROWEST = 20;
const WIDEST = 65;
const STEP = 3;

/** It sets `--side` on the workbench, as a share of its width. @param {HTMLElement} workbench */
export function divider(workbench) {
  const edge = element("div", {
    id: "divider",
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the tools",
    "aria-orientation": "vertical",
    "aria-valuemin": NARROWEST,
    "aria-valuemax": WIDEST,
    "aria-valuenow": 34,
  });
  /** @param {number} x */
  const shareRightOf = (x) => 100 * (1 - x / workbench.clientWidth);
  /** @param {number} wanted */
  function resize(wanted) {
    const share = Math.min(WIDEST, Math.max(NARROWEST, wanted));
    workbench.style.setProperty("--side", `max(20rem, ${share}%)`);
    edge.ariaValueNow = String(Math.round(share));
  }
  edge.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    edge.setPointerCapture(event.pointerId);
  });
  edge.addEventListener(
    "pointermove",
    ({ pointerId, x }) => edge.hasPointerCapture(pointerId) && resize(shareRightOf(x)),
  );
  edge.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: STEP, ArrowRight: -STEP }[key];
    if (step) resize(shareRightOf(edge.getBoundingClientRect().x) + step);
  });
  return edge;
}
