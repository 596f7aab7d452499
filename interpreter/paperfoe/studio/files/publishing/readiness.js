// Whether the bot is ready for players, and what stands in the way.

import { counted, element, fill, folded } from "play/dom.js";
import { failure } from "../shell/work.js";
import { following } from "./following.js";

/** @import { Readiness } from "../declarations/publishing.js" */
/** @import { Publisher } from "./publisher.js" */

const PAUSE = 900;

/** @param {Publisher} publisher */
export function readinessPart(publisher) {
  const { studio } = publisher;
  const verdict = element("div", { class: "stack", role: "status" });
  const bar = element("progress", { "aria-label": "Checking the bot" });
  const card = element("section", { class: "card readiness", "aria-label": "Is it ready?" }, verdict, bar);
  fill(verdict, element("p", { class: "soft" }, "Checking whether the bot is ready…"));
  /** The old verdict stays, so that nothing below it moves. @param {boolean} isBusy */
  const setBusy = (isBusy) => card.setAttribute("aria-busy", String(isBusy));
  setBusy(true);
  studio.project.signals.on("changed", () => setBusy(true), studio.closed);

  following(studio, publisher.isShown, PAUSE, async (outdated) => {
    const shown = await studio.lanes.working.ask("publishing.readiness", {}, { skip: outdated }).then(
      (readiness) => described(publisher, readiness),
      (error) => failure(studio, error),
    );
    if (outdated.aborted) return;
    fill(verdict, shown);
    setBusy(false);
  });
  return card;
}

/**
 * @param {Publisher} publisher
 * @param {Readiness} readiness
 */
function described(publisher, { obstacles, warnings, examples }) {
  if (obstacles.length) {
    const words = obstacles.length > 1 ? `Mend these ${obstacles.length} things first.` : "Mend this first.";
    return [
      element("p", {}, element("b", { class: "bad" }, "Not ready yet. "), words),
      publisher.listed(obstacles),
    ];
  }
  const passed = examples
    ? `, and ${examples > 1 ? `all ${examples} examples pass` : "its example passes"}`
    : "";
  return [
    element(
      "p",
      {},
      element("b", { class: "good" }, "Ready for players. "),
      `The rules have no errors${passed}.`,
    ),
    warnings.length > 0 &&
      folded(`${counted(warnings.length, "thing")} worth a look`, () => publisher.listed(warnings)),
  ];
}
