// The two zips: the bot itself, and a whole site that plays it.

import { element } from "play/dom.js";
import { base64Of } from "../keeping/content.js";
import { areSame, asBytes } from "../keeping/versions.js";

/** @import { Project } from "../keeping/project.js" */
/** @import { Child } from "../types.js" */
/** @import { Publisher } from "./publisher.js" */

/** @param {Publisher} publisher */
export function zipPart(publisher) {
  const { key, outcome } = zipJob(publisher);
  const uses = [
    "A designer opens it in the studio, and gets a copy of their own.",
    "A player who has installed paperfoe adds it to their bots.",
    ["If yours adds to another bot, players of that bot's site can tap ", named("Load an add-on"), "."],
  ];
  return [
    element("p", {}, "One file with all the bot's rules, cards and pictures."),
    element("ul", {}, uses.map(item)),
    key,
    outcome,
  ];
}

/** @param {Publisher} publisher */
export const zipJob = (publisher) =>
  publisher.job("Download the zip", "Making the zip…", async (options) => {
    const { lanes, project } = publisher.studio;
    const file = await lanes.working.ask("publishing.pack_zip", { saved: savedOtherwise(project) }, options);
    return publisher.handOver(file, "the zip");
  });

/** A lane has all text with one kind of line end, in UTF-8. @param {Project} project */
function savedOtherwise(project) {
  const others = [...project.keeper.held].filter(
    ([, held]) => !areSame(held, { bytes: asBytes(held.content) }),
  );
  return Object.fromEntries(others.map(([path, { bytes }]) => [path, base64Of(bytes)]));
}

/** @param {Publisher} publisher */
export function sitePart(publisher) {
  const { form, lanes } = publisher.studio;
  const { key, outcome } = publisher.job("Download the site", "Making the site…", async (options) => {
    const pyodide = (await form.pyodide?.())?.map(base64Of) ?? null;
    const file = await lanes.working.ask("publishing.site_zip", { pyodide }, options);
    return publisher.handOver(file, "the web site");
  });
  const itch = element(
    "a",
    { href: "https://itch.io/", target: "_blank", rel: "noopener noreferrer" },
    "itch.io",
  );
  const steps = [
    ["Make a free account at ", itch, ", and create a new project from its Dashboard."],
    ["Give it a title. For its kind, choose ", named("HTML"), "."],
    "Upload the zip just as it is, and tick that it will be played in the browser.",
    [
      "Under ",
      named("Embed options"),
      ", choose ",
      named("Click to launch in fullscreen"),
      ", and tick ",
      named("Mobile friendly"),
      ".",
    ],
    ["Save, and try it. Then edit it again to make it ", named("Public"), ", and send players its address."],
  ];
  return [
    element(
      "p",
      {},
      "A zip with the player's page and all that it needs. It plays once it is on the web, and not from your own disk.",
    ),
    key,
    outcome,
    element("h3", {}, "To put it on the web"),
    element("ol", {}, steps.map(item)),
    element(
      "p",
      {},
      "For a new version, upload the new zip and delete the old one. Players are offered their game again.",
    ),
    element(
      "p",
      { class: "soft" },
      "Any other host of web pages will do: unzip it, and upload all that is inside. Anyone who can open the site can read your rules.",
    ),
  ];
}

/** @param {Child} words */
const item = (words) => element("li", {}, words);

/** What another page calls something. @param {string} words */
const named = (words) => element("i", {}, words);
