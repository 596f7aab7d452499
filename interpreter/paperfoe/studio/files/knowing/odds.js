// What are the chances?

import { element, fill, form } from "play/dom.js";
import { failure } from "../shell/work.js";
import { Answer } from "./answer.js";
import { Fields, offer, offerScenarios } from "./fields.js";
import { barList, labelled, sentence, troubleList } from "./pieces.js";

/** @import { Chances, OddsChoices } from "../declarations/knowing.js" */
/** @import { Question } from "./question.js" */

const PAUSE_IN_TYPING = 400;
const FEW_FACTS = 3;
const NO_SETUP =
  "These are the chances before the bot’s setup has been done. If they need pieces or other things from it, pick a scenario that has them, or fill in the facts.";
const GROUPS = { Tables: ["table"], "Other decisions": ["rules", "define", "choose"], Steps: ["steps"] };

/** @param {Question} question */
export function mountOdds(question) {
  const { studio } = question;
  /** @type {Answer<Chances>} */
  const answer = new Answer(question, { cheap: 15 });
  let timer = 0;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(workOut, PAUSE_IN_TYPING);
  };
  const fields = new Fields(soon);
  const block = element("select", { onchange: startAfresh });
  const roll = element("input", { value: "2d6", autocapitalize: "off", spellcheck: "false", oninput: soon });
  const scenario = element("select", { onchange: workOut });
  const [needed, others] = [element("div", { class: "stack" }), element("div", { class: "stack" })];
  const typing = labelled("A roll, such as 2d6, or a test, such as 2d6 >= 8", roll);
  const othersFold = element(
    "details",
    { class: "fold", hidden: true },
    element("summary", {}, "Facts that have a value already"),
    others,
  );
  const asking = form(
    workOut,
    labelled("The chances of", block),
    typing,
    labelled("Scenario", scenario),
    needed,
    othersFold,
  );
  const refusal = element("div", {}, sentence("Reading the rules…", "soft"));
  asking.className = "stack";
  asking.hidden = true;
  question.body.append(refusal, asking, answer.element);

  function startAfresh() {
    fields.keepOnly([]);
    showFields([]);
    answer.clear();
    workOut();
  }

  /** @param {Chances["fields"]} all */
  function showFields(all) {
    fields.show(
      needed,
      all.filter((field) => !field.can_wait),
    );
    fields.show(
      others,
      all.filter((field) => field.can_wait),
    );
    if (othersFold.hidden) othersFold.open = others.childElementCount <= FEW_FACTS;
    othersFold.hidden = !others.childElementCount;
  }

  function workOut() {
    clearTimeout(timer);
    typing.hidden = block.value !== "";
    const what = block.value || roll.value.trim();
    if (!what) return answer.clear();
    const asked = { what, scenario: scenario.value || null, given: fields.given };
    return answer.ask({
      words: "Working out the chances…",
      work: (options) => studio.lanes.working.ask("knowing.odds", asked, options),
      draw({ fields: wanted, lacking, bars, notes, troubles }) {
        if (bars.length || wanted.length) showFields(wanted);
        const lacks = lacking !== null && sentence(`To see the chances, fill in “${lacking}” above.`);
        return {
          gist: { words: bars.length ? `The chances of ${what}` : `No chances yet for ${what}` },
          body: [
            lacks,
            barList(bars),
            notes.map((note) => sentence(note)),
            troubleList(studio, troubles),
            bars.length > 0 && troubles.length > 0 && sentence(NO_SETUP, "soft"),
          ],
        };
      },
    });
  }

  /** @param {OddsChoices} choices */
  function offerChoices({ blocks, scenarios }) {
    const [isFirst, before] = [asking.hidden, block.value + scenario.value];
    /** @type {Parameters<typeof offer>[1]} */
    const groups = Object.entries(GROUPS).map(([title, kinds]) => [
      title,
      blocks.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => [name, name]),
    ]);
    offer(block, [["", [["", "A roll that I type"]]], ...groups]);
    offerScenarios(scenario, scenarios);
    if (isFirst) block.value = blocks.find(({ kind }) => kind === "table")?.name ?? "";
    asking.hidden = false;
    fill(refusal);
    if (isFirst || before !== block.value + scenario.value) startAfresh();
  }

  question.whileOnShow(() =>
    studio.lanes.playing
      .ask("knowing.odds_choices", {})
      .then(offerChoices, (error) => asking.hidden && fill(refusal, failure(studio, error))),
  );
}
