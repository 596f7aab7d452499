// What has changed since the last publish?

import { button, element, fill, message } from "play/dom.js";
import { packedFiles } from "../keeping/content.js";
import { complain } from "../shell/dialogs.js";
import { spotLink } from "../shell/work.js";
import { Answer } from "./answer.js";
import { firstFew, fold, gameList, part, sentence } from "./pieces.js";

/** @import { Compared, Finding, Phrase } from "../declarations/knowing.js" */
/** @import { Studio } from "../types.js" */
/** @import { Gist, Question } from "./question.js" */

/** @type {Record<string, string>} */
const ABOUT = {
  Undecided: "These were neither proved the same nor seen to differ.",
  "Rewritten, but the same": "These are proved to act as they did.",
};

/** @param {Question} question */
export function mountChanges(question) {
  const { studio } = question;
  /** @type {Answer<Compared | null>} */
  const answer = new Answer(question, { cheap: 3 });
  const against = element("div", { class: "stack" });
  question.body.append(against, answer.element);
  /** @type {unknown} */
  let comparedWith;

  async function follow() {
    const mark = await studio.project.marked("published");
    if (comparedWith === (mark?.when ?? null)) return;
    answer.clear();
    if (!question.isOnShow) return;
    comparedWith = mark?.when ?? null;
    if (!mark) {
      question.say({ words: "Never published" });
      return fill(against, unpublished(studio));
    }
    const when = new Date(mark.when).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
    fill(against, sentence(`${mark.label} on ${when}. The bot is compared with that.`, "soft"));
    const published = packedFiles(mark.files);
    answer.ask({
      words: "Comparing the two versions…",
      work: (options) => studio.lanes.working.ask("knowing.changes", { published }, options),
      draw: (found) =>
        found
          ? { gist: gistOf(found), body: drawn(studio, found) }
          : { gist: { words: "Nothing" }, body: sentence("No file has changed since then.") },
    });
  }

  question.whileOnShow(() => follow().catch(complain));
  // Even while it is closed, its heading must not speak of a version before the one just published.
  studio.signals.on("panel", (name) => name === "know" && follow().catch(complain), studio.closed);
}

/** @param {Studio} studio */
const unpublished = (studio) => [
  sentence("This bot has not been published from here, so there is nothing to compare it with."),
  sentence(
    "Once it has, you see here where your edits make it act differently, and whether they would spoil your players’ saved games.",
    "soft",
  ),
  element(
    "div",
    { class: "keys" },
    button("Go to Publish", () => studio.signals.tell("panel", "publish")),
  ),
];

/**
 * @param {Compared} found
 * @returns {Gist}
 */
function gistOf({ differs, saves }) {
  const words = differs ? "It acts differently" : "No difference was found in how it acts";
  return saves.length ? { words: `${words}, and saved games would suffer`, tone: "warn" } : { words };
}

/**
 * @param {Studio} studio
 * @param {Compared} found
 */
function drawn(studio, { headline, sections, game, saves, addons }) {
  const findings = (/** @type {Finding[]} */ some) =>
    element(
      "ul",
      { class: "findings" },
      some.map((each) => finding(studio, each)),
    );
  return [
    sentence(phrased(studio, headline)),
    sections.map(({ title, items }) =>
      part(title, ABOUT[title] && sentence(ABOUT[title], "soft"), firstFew(items, findings)),
    ),
    game.length > 0 && fold("That game, up to there", () => gameList(game)),
    part("Players’ saved games", breaks(saves, "All that they hold still fits.")),
    addons &&
      part(
        "Add-ons for this bot",
        breaks(addons, "All that they could name is still there, and of the same kind."),
      ),
  ];
}

/**
 * @param {string[]} all
 * @param {string} otherwise
 */
const breaks = (all, otherwise) =>
  firstFew(all, (some) =>
    element(
      "ul",
      { class: "troubles" },
      some.map((words) => element("li", { class: "warning" }, message(words))),
    ),
  ) || sentence(otherwise, "good");

/**
 * @param {Studio} studio
 * @param {Finding} found
 */
function finding(studio, { words, given, old, new: now, after }) {
  const rows = Object.entries({
    When: given.length > 0 && given.map((clause) => element("div", {}, clause)),
    Before: old,
    Now: now,
  });
  const table =
    old !== null &&
    element(
      "dl",
      {},
      rows.map(([term, value]) => value && [element("dt", {}, term), element("dd", {}, value)]),
    );
  return element(
    "li",
    { class: table && "card" },
    sentence(phrased(studio, words)),
    table,
    after.map((each) => sentence(phrased(studio, each), "soft")),
  );
}

/**
 * @param {Studio} studio
 * @param {Phrase[]} phrases
 */
const phrased = (studio, phrases) =>
  phrases.map(({ text, is_name, spot }) =>
    spot ? spotLink(studio, spot) : is_name ? element("code", {}, text) : text,
  );
