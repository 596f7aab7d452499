// Is there a rule for every case?

import { element, message } from "play/dom.js";
import { Answer } from "./answer.js";
import { firstFew, linkTo, manualLink, many, namedList, part, sentence, troubleList } from "./pieces.js";

/** @import { Named, Proofs } from "../declarations/knowing.js" */
/** @import { Studio } from "../types.js" */
/** @import { Gist, Question } from "./question.js" */

const NAMES_IN_SIGHT = 16;

/** @param {Question} question */
export function mountProofs(question) {
  const { studio } = question;
  /** @type {Answer<Proofs>} */
  const answer = new Answer(question, { cheap: 3 });
  question.body.append(answer.element);
  answer.ask({
    words: "Going through every case…",
    work: (options) => studio.lanes.working.ask("knowing.proofs", {}, options),
    draw: (proofs) => ({ gist: gistOf(proofs), body: drawn(studio, proofs) }),
  });
}

/**
 * @param {Proofs} proofs
 * @returns {Gist}
 */
function gistOf({ broken, undecided, claims, complete, tidy, unproved }) {
  const blocks = complete.length + tidy.length;
  const proved = [blocks && many(blocks, "block"), claims.length && many(claims.length, "claim")]
    .filter(Boolean)
    .join(" and ");
  const words = [
    broken.length && `${many(broken.length, "fault")} found`,
    undecided.length && `${undecided.length} undecided`,
    proved && `${proved} proved`,
    !broken.length && !undecided.length && unproved.length && `${unproved.length} not proved`,
  ]
    .filter(Boolean)
    .join(", ");
  if (!words) return { words: "Nothing to prove yet" };
  return { words, tone: broken.length ? "bad" : undecided.length || unproved.length ? "warn" : "good" };
}

/**
 * @param {Studio} studio
 * @param {Proofs} proofs
 */
function drawn(studio, { broken, undecided, advice, claims, claims_in_all, complete, tidy, unproved }) {
  /**
   * @param {string} words
   * @param {Named[]} blocks
   */
  const group = (words, blocks) =>
    blocks.length > 0 && [message(words), firstFew(blocks, (some) => nameList(studio, some), NAMES_IN_SIGHT)];
  const proved = [
    group(
      "Each of these has a rule for every case, whatever the facts and dice, and no rule that can never apply:",
      complete,
    ),
    group("None of these has a rule that is impossible, or hidden by those above it:", tidy),
    claims.length > 0 && [
      sentence("These claims hold in every case:"),
      firstFew(claims, (some) => namedList(studio, some)),
    ],
  ].filter(Boolean);
  const isEmpty = !proved.length && !unproved.length && !claims_in_all;
  return [
    isEmpty &&
      sentence(
        "Once the bot has rules or tables, every case is gone through here, to find any that they leave out.",
      ),
    broken.length > 0 && part("Faults", troubleList(studio, broken)),
    undecided.length > 0 &&
      part(
        "Undecided",
        sentence("These were neither proved nor seen to fail.", "soft"),
        troubleList(studio, undecided),
      ),
    advice.length > 0 && part("Worth a look", troubleList(studio, advice)),
    proved.length > 0 && part("Proved", proved),
    unproved.length > 0 &&
      part(
        "Not proved",
        group("Each of these is listed above, or has a finding that an `# ignore` comment hides:", unproved),
      ),
    !claims_in_all &&
      manualLink(
        studio,
        "claims.md",
        "To prove something of your own, such as “it never overspends”, write a claim",
      ),
  ];
}

/**
 * @param {Studio} studio
 * @param {Named[]} blocks
 */
const nameList = (studio, blocks) =>
  element(
    "ul",
    { class: "names" },
    blocks.map((block) => element("li", {}, linkTo(studio, block))),
  );
