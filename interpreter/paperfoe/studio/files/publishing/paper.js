// The aid and the cards: the choices that printing has, and a preview that follows edits.

import { button, counted, element, fill } from "play/dom.js";
import { Refusal } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { following } from "./following.js";
import { Preview } from "./preview.js";
import { menusFor, usualPrinting } from "./print-menus.js";

/** @import { AskOptions } from "../shell/lane.js" */
/** @import { Publisher } from "./publisher.js" */

const PAUSE = 400;
const WHAT = "the aid and cards";
const AS_PDF = /** @type {const} */ (["Download the PDF", "publishing.pdf"]);
const AS_WEB_PAGE = /** @type {const} */ (["Download as a web page", "publishing.web_page"]);

/**
 * @param {Publisher} publisher
 * @param {HTMLDetailsElement} way
 */
export function paperPart(publisher, way) {
  const { studio } = publisher;
  const { lanes } = studio;
  const printing = usualPrinting();
  const menus = element("div", { class: "menus" });
  const said = element(
    "div",
    { class: "stack outcome" },
    element("p", { class: "soft" }, "Setting out the pages…"),
  );
  const preview = new Preview();
  let offered = "";

  /** The game's lane has the rules checked already, and is never held up by proofs. @param {AskOptions} options */
  async function draw(options) {
    const choices = await lanes.playing.ask("publishing.print_choices", {}, options);
    if (offered !== JSON.stringify(choices)) {
      offered = JSON.stringify(choices);
      fill(menus, menusFor(choices, printing, redraw));
    }
    const { html, cards, is_two_sided, warnings } = await lanes.playing.ask(
      "publishing.preview",
      { printing },
      options,
    );
    await preview.show(html);
    const sides = is_two_sided ? ", on both sides, turning on the long edge" : "";
    const advice = `There ${cards === 1 ? "is" : "are"} ${counted(cards, "card")}. Print at actual size (100%)${sides}.`;
    fill(said, cards > 0 && element("p", { class: "soft" }, advice), publisher.listed(warnings));
  }

  const redraw = following(
    studio,
    () => publisher.isShown() && way.open,
    PAUSE,
    async (outdated) => {
      try {
        await draw({ skip: outdated });
      } catch (error) {
        if (outdated.aborted) return;
        const words = preview.isEmpty
          ? "There are no pages until this is mended."
          : "These pages are out of date until this is mended.";
        fill(
          said,
          error instanceof Refusal
            ? [element("p", { class: "bad" }, words), publisher.listed(error.troubles.slice(0, 1))]
            : failure(studio, error),
        );
      }
    },
  );
  way.addEventListener("toggle", redraw);

  const hasTypst = studio.form.name === "local";
  const [label, request] = hasTypst ? AS_PDF : AS_WEB_PAGE;
  const saved = publisher.job(label, "Setting out the pages…", async (options) => {
    const { file, warnings } = await lanes.working.ask(request, { printing }, options);
    return [await publisher.handOver(file, WHAT), publisher.listed(warnings)];
  });
  const printed = publisher.job(
    hasTypst ? "Print…" : "Print, or save as PDF…",
    "Setting out the pages…",
    async (options) => {
      await draw(options);
      await publisher.published(WHAT);
      preview.print();
      return null;
    },
  );
  const [first, second] = hasTypst ? [saved, printed] : [printed, saved];
  second.key.classList.remove("main");
  const wider = button(
    "Wider",
    () => wider.setAttribute("aria-pressed", String(wider.ariaPressed !== "true")),
    { class: "wider", "aria-pressed": "false" },
  );
  return [
    menus,
    element("div", { class: "keys" }, first.key, second.key, wider),
    saved.outcome,
    printed.outcome,
    said,
    preview.frame,
  ];
}
