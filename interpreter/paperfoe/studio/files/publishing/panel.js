// The Publish panel: what players will see, whether the bot is ready, and the ways to give it to them.

import { element, fill } from "play/dom.js";
import { detailsPart } from "./details.js";
import { linksPart } from "./links.js";
import { paperPart } from "./paper.js";
import { Publisher } from "./publisher.js";
import { readinessPart } from "./readiness.js";
import { sitePart, zipPart } from "./zips.js";

/** @import { Child, Studio } from "../types.js" */

/**
 * @param {HTMLElement} panel
 * @param {Studio} studio
 */
export function mountPublish(panel, studio) {
  const publisher = new Publisher(studio, panel);
  const { fields, reminder } = detailsPart(publisher);

  /**
   * @param {string} title
   * @param {string} suits
   * @param {(publisher: Publisher, way: HTMLDetailsElement) => Child} part
   */
  function way(title, suits, part) {
    const summary = element(
      "summary",
      {},
      element("b", {}, title),
      element("span", { class: "soft" }, suits),
    );
    const made = element("details", { class: "way", name: "ways-to-publish" }, summary);
    made.append(element("div", { class: "stack" }, part(publisher, made)));
    made.addEventListener("toggle", () => made.open && made.scrollIntoView({ block: "start" }));
    return made;
  }

  const ways = [
    way("A link", "The quickest way to let a friend play a small bot.", linksPart),
    way("A web site", "For any player with a phone. They install nothing.", sitePart),
    way("The aid and cards", "On paper, to play with a pencil and dice.", paperPart),
    way("The bot's zip", "For other designers, and players who have paperfoe.", zipPart),
  ];
  fill(
    panel,
    element(
      "div",
      { class: "stack padded" },
      element("h2", {}, "What players will see"),
      fields,
      readinessPart(publisher),
      reminder,
      element("h2", {}, "Give it to them"),
      element("div", { class: "ways" }, ways),
    ),
  );
}
