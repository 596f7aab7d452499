// What came of the games at each value, and which value comes nearest to a wanted share of wins.

import { button, element, fill, form, message } from "play/dom.js";
import { complain } from "../shell/dialogs.js";
import { failure, spotLink } from "../shell/work.js";
import { lineChart } from "./chart.js";
import { offer } from "./fields.js";
import { failures, gistOfFailures, UNCERTAINTY } from "./games.js";
import { chartFold, fold, labelled, many, part, sentence } from "./pieces.js";

/** @import { Games, Nearest, Swept } from "../declarations/knowing.js" */
/** @import { Studio } from "../types.js" */

/**
 * @param {Studio} studio
 * @param {Games} asked
 * @param {Swept} swept
 */
export function sweepDrawn(studio, asked, swept) {
  const chart = element("div", {}, lineChart(swept, swept.curves));
  const body = [
    message(swept.sentences.join(" ")),
    chart,
    swept.outcomes.length > 0 && part("Aim for a share", aiming(studio, asked, swept, chart)),
    failures(studio, asked, swept.failed),
    element(
      "div",
      {},
      fold("The chart as a table", () => [table(swept), sentence(UNCERTAINTY, "soft small")]),
      swept.charts.map(chartFold),
    ),
  ];
  return {
    gist: gistOfFailures(swept.failed) ?? {
      words: `${many(swept.values.length, "value")} of ${swept.name} tried`,
    },
    body,
  };
}

/** @param {Swept} swept */
function table({ name, values, curves, turns }) {
  const headings = [name, ...curves.map(({ label }) => label), "Turns, on average"];
  const rows = values.map((value, at) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, value),
      curves.map(({ bars }) =>
        element("td", {}, bars[at].figure, " ", element("small", {}, bars[at].detail)),
      ),
      element("td", {}, turns[at]),
    ),
  );
  const head = element(
    "thead",
    {},
    element(
      "tr",
      {},
      headings.map((words) => element("th", { scope: "col" }, words)),
    ),
  );
  const label = `Outcomes by ${name}`;
  return element(
    "div",
    { class: "across", tabindex: "0", role: "region", "aria-label": label },
    element("table", {}, head, element("tbody", {}, rows)),
  );
}

/**
 * @param {Studio} studio
 * @param {Games} asked
 * @param {Swept} swept
 * @param {HTMLElement} chart
 */
function aiming(studio, asked, swept, chart) {
  const words = element("input", { placeholder: "wins", required: true, disabled: true });
  const outcome = element("select", {
    onchange() {
      wording.hidden = words.disabled = outcome.value !== "";
    },
  });
  offer(outcome, [
    [
      "",
      [
        ...swept.outcomes.map((each) => /** @type {[string, string]} */ ([each, each])),
        ["", "All that have certain words"],
      ],
    ],
  ]);
  outcome.value = swept.outcomes.find((each) => /\bw[io]ns?\b/i.test(each)) ?? swept.outcomes[0];
  const wording = labelled("The words", words);
  wording.hidden = true;
  const wanted = element("input", {
    type: "number",
    value: 50,
    min: 0,
    max: 100,
    step: "any",
    required: true,
  });
  const found = element("div", { class: "stack", role: "status" });

  async function find() {
    if (!asking.reportValidity()) return;
    const percent = wanted.valueAsNumber;
    const aim = { asked, figures: swept.figures, outcome: outcome.value || `*${words.value}*`, percent };
    try {
      const nearest = await studio.lanes.playing.ask("knowing.aim", aim);
      const isDrawn = swept.curves.some(({ label }) => label === nearest.curve.label);
      fill(
        chart,
        lineChart(swept, isDrawn ? swept.curves : [...swept.curves, nearest.curve], {
          ...nearest,
          share: percent / 100,
        }),
      );
      fill(found, sentence(nearest.sentences.join(" ")), writing(studio, swept.name, nearest));
    } catch (error) {
      fill(found, failure(studio, error));
    }
  }

  const row = element(
    "div",
    { class: "pair" },
    labelled("Games in 100", wanted),
    element("button", {}, "Find the nearest"),
  );
  const asking = form(find, labelled("Outcome", outcome), wording, row);
  asking.className = "stack";
  return [asking, found];
}

/**
 * @param {Studio} studio
 * @param {string} name
 * @param {Nearest} nearest
 */
function writing(studio, name, { value, why_not }) {
  if (why_not) return message(why_not, { class: "soft" });
  const { project, lanes, signals } = studio;
  const place = element("div", { class: "keys", tabindex: "-1" });

  /** @returns {Promise<void>} */
  async function write() {
    const before = project.files;
    const { spot, text } = await lanes.playing.ask("knowing.with_value", { name, value });
    if (project.files !== before) return write(); // Or it would undo what was typed meanwhile.
    project.change([[spot.path, text]], { label: `Set ${name} to ${value}` });
    signals.tell("open", spot);
    fill(place, message(`\`${name}\` is now ${value}.`), spotLink(studio, spot));
  }

  place.append(
    button(`Set ${name} to ${value} in the rules`, () => write().catch(complain), { class: "main" }),
  );
  return place;
}
