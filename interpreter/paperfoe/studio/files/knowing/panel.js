// The Know panel: five questions about the bot, of which one is open at a time.

import { mountChanges } from "./changes.js";
import { mountExamples } from "./examples.js";
import { mountOdds } from "./odds.js";
import { mountProofs } from "./proofs.js";
import { Question } from "./question.js";
import { mountSimulation } from "./simulation.js";

const QUESTIONS = [
  { id: "examples", title: "Does it do what I meant?", about: "Your examples", mount: mountExamples },
  { id: "proofs", title: "Is there a rule for every case?", about: "Proofs and claims", mount: mountProofs },
  {
    id: "odds",
    title: "What are the chances?",
    about: "The exact odds of a roll or table",
    mount: mountOdds,
  },
  { id: "games", title: "Who wins?", about: "Many games, played for you", mount: mountSimulation },
  { id: "changes", title: "What has changed?", about: "Since you last published", mount: mountChanges },
];

/**
 * @param {HTMLElement} parent
 * @param {import("../types.js").Studio} studio
 */
export function mountKnow(parent, studio) {
  const questions = QUESTIONS.map((each) => new Question(parent, studio, each));
  questions[0].element.open = true;
}
