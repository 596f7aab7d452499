// Does it do what I meant?

import { button, element } from "play/dom.js";
import { Answer } from "./answer.js";
import {
  firstFew,
  fold,
  linkTo,
  manualLink,
  many,
  namedList,
  part,
  reasonList,
  sentence,
  troubleList,
} from "./pieces.js";

/** @import { FailedExample, Tested } from "../declarations/knowing.js" */
/** @import { Studio } from "../types.js" */
/** @import { Gist, Question } from "./question.js" */

const FAILURES_IN_SIGHT = 3;

/** @param {Question} question */
export function mountExamples(question) {
  const { studio } = question;
  /** @type {Answer<Tested>} */
  const answer = new Answer(question, { cheap: 15 });
  question.body.append(answer.element);
  answer.ask({
    words: "Running the examples…",
    work: (options) => studio.lanes.working.ask("knowing.examples", {}, options),
    draw: (tested) => ({ gist: gistOf(tested), body: drawn(studio, tested) }),
  });
}

/**
 * @param {Tested} tested
 * @returns {Gist}
 */
function gistOf({ passed, failed }) {
  if (failed.length)
    return { words: `${many(failed.length, "example")} failed, ${passed.length} passed`, tone: "bad" };
  return passed.length
    ? { words: `${many(passed.length, "example")} passed`, tone: "good" }
    : { words: "No examples yet" };
}

/**
 * @param {Studio} studio
 * @param {Tested} tested
 */
function drawn(studio, tested) {
  const { passed, failed } = tested;
  if (!passed.length && !failed.length) return howToBegin(studio);
  return [
    firstFew(failed, (some) => some.map((each) => failure(studio, each)), FAILURES_IN_SIGHT),
    passed.length > 0 && fold(`${many(passed.length, "example")} passed`, () => namedList(studio, passed)),
    coverage(studio, tested),
  ];
}

/** @param {Studio} studio */
const howToBegin = (studio) => [
  sentence(
    "An example is a position, and what the bot should do in it. They are all tried here after each edit, so you see at once if something has broken.",
  ),
  sentence("To make one, play a turn under Try. If the bot does what you meant, press “Keep this turn”."),
  element(
    "div",
    { class: "keys" },
    button("Play a turn", () => studio.signals.tell("panel", "try")),
  ),
  manualLink(studio, "language.md#examples", "Or write an example yourself"),
];

/**
 * @param {Studio} studio
 * @param {FailedExample} failed
 */
const failure = (studio, { example, troubles, why }) =>
  element(
    "div",
    { class: "card part" },
    element("h3", {}, element("span", { class: "bad" }, "Failed: "), linkTo(studio, example)),
    troubleList(studio, troubles),
    why.length > 0 && [element("h4", {}, "Why"), reasonList(studio, why)],
  );

/**
 * @param {Studio} studio
 * @param {Tested} tested
 */
function coverage(studio, { parts, percent, missed }) {
  if (!parts) return null;
  const reached = parts - missed.length;
  return part(
    `The examples reach ${percent}% of the bot`,
    element("progress", { value: reached, max: parts, "aria-label": "Reached by the examples" }),
    sentence(
      `${reached} of its ${parts} rules, rows, cells and cards.${missed.length ? " No example reaches these:" : ""}`,
    ),
    firstFew(missed, (some) => namedList(studio, some)),
  );
}
