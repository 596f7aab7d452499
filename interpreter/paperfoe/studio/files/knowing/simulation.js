// Who wins? What to play, and what came of it.

import { element, fill, form, message } from "play/dom.js";
import { failure } from "../shell/work.js";
import { Answer } from "./answer.js";
import { Dial } from "./dial.js";
import { Fields, offerScenarios } from "./fields.js";
import { gamesDrawn } from "./games.js";
import { labelled, many, sentence } from "./pieces.js";
import { sweepDrawn } from "./sweep.js";

/** @import { EventChoice, Games, GamesForm, Simulated, Swept } from "../declarations/knowing.js" */
/** @import { Child } from "../types.js" */
/** @import { Question } from "./question.js" */

const NO_FINISH =
  'No rule says when the game is over, so nobody can win yet. Add a line such as `IF score >= 10 THEN finish "The bot wins."`. Until then, games show only which rules are used.';

/** @param {Question} question */
export function mountSimulation(question) {
  const { studio } = question;
  /** @type {Answer<Simulated | Swept>} */
  const answer = new Answer(question, { cheap: 0 });
  const [fields, dial] = [new Fields(), new Dial()];
  const scenario = element("select", { onchange: renewForm });
  const [games, turns, seed] = [1000, 20, 1].map((value) =>
    element("input", { type: "number", value, min: 1, max: 1e9, required: true }),
  );
  const [options, facts, events] = [0, 1, 2].map(() => element("div", { class: "stack" }));
  const folds = [
    setting("Options", null, options),
    setting(
      "Facts",
      "One that has no value is answered at random each time it is asked, which a real player would not do.",
      facts,
    ),
    setting("Events", "How many times each comes in 100 turns. One that is left empty never comes.", events),
  ];
  const luck = setting(
    "Luck",
    "The same number gives the same dice, so two sets of games differ only by what you changed.",
    labelled("Which luck", seed),
  );
  const key = element("button", { class: "main" }, "Play the games");
  const lack = element("div", { class: "stack" }, sentence("Reading the rules…", "soft"));
  const asking = form(
    play,
    labelled("Scenario", scenario),
    element("div", { class: "pair" }, labelled("Games", games), labelled("Turns, at most", turns)),
    dial.element,
    element("div", {}, folds, luck),
    element("div", { class: "keys" }, key),
  );
  asking.className = "stack";
  asking.hidden = true;
  question.body.append(lack, asking, answer.element);
  /** @type {Map<string, HTMLInputElement>} */
  let rates = new Map();

  function play() {
    for (const wrong of asking.querySelectorAll("details:has(:invalid)")) wrong.setAttribute("open", "");
    if (!asking.reportValidity()) return;
    /** @type {Games} */
    const asked = {
      scenario: scenario.value || null,
      given: fields.given,
      events: Object.fromEntries(
        [...rates].filter(([, { value }]) => value).map(([name, rate]) => [name, String(rate.valueAsNumber)]),
      ),
      games: games.valueAsNumber,
      turns: turns.valueAsNumber,
      seed: seed.valueAsNumber,
    };
    const varied = dial.chosen;
    const { working } = studio.lanes;
    answer.clear();
    const playing = answer.ask({
      words: "Setting up the games…",
      work: (watching) =>
        varied
          ? working.ask("knowing.sweep", { asked, ...varied }, watching)
          : working.ask("knowing.simulate", { asked }, watching),
      draw(found, isCutShort) {
        const { gist, body } =
          "curves" in found ? sweepDrawn(studio, asked, found) : gamesDrawn(studio, asked, found);
        return { gist, body: [amount(asked, found, isCutShort), body] };
      },
    });
    answer.element.scrollIntoView({ block: "nearest" });
    playing.then(() => document.activeElement === key && answer.element.scrollIntoView({ block: "start" }));
  }

  /** @param {EventChoice[]} all */
  function showEvents(all) {
    if (events.dataset.shape === JSON.stringify(all)) return;
    events.dataset.shape = JSON.stringify(all);
    const fresh = () => element("input", { type: "number", min: 0, max: 10000, step: "any" });
    rates = new Map(all.map(({ name }) => [name, rates.get(name) ?? fresh()]));
    fill(
      events,
      all.map(({ name, title }) => element("label", { class: "rate" }, title, rates.get(name))),
    );
  }

  /** @param {GamesForm} found */
  function showForm(found) {
    fields.keepOnly([...found.options, ...found.facts]);
    fields.show(options, found.options);
    fields.show(
      facts,
      found.facts.toSorted((one, other) => Number(one.can_wait) - Number(other.can_wait)),
    );
    showEvents(found.events);
    for (const [at, inside] of [options, facts, events].entries())
      folds[at].hidden = !inside.childElementCount;
    fill(lack, !found.can_finish && message(NO_FINISH, { class: "card" }));
  }

  async function renewForm() {
    const { playing } = studio.lanes;
    try {
      const found = await playing.ask("knowing.games_form", { scenario: scenario.value || null });
      dial.offer(await playing.ask("knowing.tunables", {}));
      const isFirst = !scenario.length;
      offerScenarios(scenario, found.scenarios);
      showForm(found);
      asking.hidden = false;
      if (isFirst && found.scenarios.length) {
        scenario.value = found.scenarios.includes("demo") ? "demo" : found.scenarios[0];
        return renewForm();
      }
    } catch (error) {
      fill(lack, failure(studio, error));
    }
  }

  question.whileOnShow(renewForm);
}

/**
 * @param {string} title
 * @param {string | null} about
 * @param {Child} inside
 */
const setting = (title, about, inside) =>
  element(
    "details",
    { class: "fold" },
    element("summary", {}, title),
    about && sentence(about, "soft"),
    inside,
  );

/**
 * @param {Games} asked
 * @param {Simulated | Swept} found
 * @param {boolean} isCutShort
 */
function amount({ games, turns, scenario, given }, found, isCutShort) {
  const played = isCutShort
    ? `Stopped. These are the first ${found.games.toLocaleString("en")} of ${many(games, "game")}`
    : many(games, "game");
  const settings = Object.entries(given).filter(([name]) => !("name" in found) || name !== found.name);
  const words = [
    `${played} of up to ${many(turns, "turn")}`,
    "name" in found && `for each value of \`${found.name}\``,
    scenario && `in the scenario \`${scenario}\``,
    settings.length && `with ${settings.map(([name, value]) => `\`${name}\` at ${value}`).join(", ")}`,
  ];
  return message(`${words.filter(Boolean).join(", ")}.`, { class: isCutShort ? "notice" : "soft" });
}
