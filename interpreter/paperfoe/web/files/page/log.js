// The game so far, the latest turn first. An answer in it, or a roll or draw of the player's, can be tapped and changed.

import { control } from "./controls.js";
import { button, element, folded } from "./dom.js";

/** @import { LineView, QuestionView, State, TurnView } from "./messages.js" */
/** @import { Context } from "./types.js" */

const OPEN_TURNS = 3;

/**
 * @param {State} state
 * @param {Context} context
 */
export function logPanel({ log }, context) {
  const { tr } = context.speech;
  const turns = log.filter(({ lines }) => lines.length > 0).reverse();
  if (turns.length === 0) return element("p", { class: "hint" }, tr("Nothing has happened yet."));
  return turns.map((view, age) => turn(view, age, context));
}

/**
 * @param {TurnView} view
 * @param {number} age
 * @param {Context} context
 */
function turn({ heading, lines }, age, context) {
  const { tr } = context.speech;
  /** @param {LineView} view */
  const line = ({ kind, text, spot, exchange }) => {
    const told = exchange ? [exchange.question, " ", element("b", {}, exchange.answer)] : text;
    const label = [element("span", {}, told), " ", element("span", { class: "value" }, tr("Change"))];
    const words = spot ? button(label, () => change(spot, context), { class: "fact" }) : told;
    return element("li", { class: kind, dir: "auto" }, words);
  };
  const attributes = { class: "group log", open: age < OPEN_TURNS };
  return folded(heading || tr("Earlier"), () => element("ul", {}, lines.map(line)), attributes);
}

/**
 * @param {number[]} spot
 * @param {Context} context
 */
async function change(spot, { act, refuse, sheet, speech }) {
  const { tr } = speech;
  const [asked] = (await act({ do: "form", spot })).form ?? [];
  if (!asked) return;
  /** @param {string} words */
  const give = (words) => act({ do: "change", spot, words });
  const kind = /** @type {QuestionView["kind"]} */ (asked.name);
  sheet.open(
    asked.text,
    control({ ...asked, kind, give, refuse, speech, labelledBy: "sheet-title" }),
    element(
      "p",
      { class: "hint" },
      tr("The game is played again from here. Your later answers are kept where they still apply."),
    ),
  );
}
