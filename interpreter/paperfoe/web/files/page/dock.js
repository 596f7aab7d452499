// What the player is to do next, under their thumb: one question, or the bot's next turn.

import { control } from "./controls.js";
import { byId, button, element, fill, folded } from "./dom.js";
import { reasons } from "./feed.js";
import { askNewGame } from "./more.js";
import { pause } from "./pause.js";
import { refuse } from "./problems.js";
import { focusControl } from "./sheet.js";

const dock = byId("dock");

export function drawDock(state, act) {
  const parts = state.question ? question(state.question, act) : between(state, act);
  fill(dock, element("div", { role: "group", "aria-labelledby": "prompt" }, parts));
  dock.scrollTop = 0;
}

// Folding "Why ask?" moves the answers.
dock.addEventListener("click", ({ target }) => target.closest("summary") && pause());

export const focusDock = () => focusControl(dock, byId("prompt"));

function question(asked, act) {
  // No words would mean the last answer, which the player has just rubbed out or not picked.
  const wouldRepeat = (words) => !words.trim() && asked.default && asked.default !== "none";
  const answer = (words) =>
    wouldRepeat(words) ? refuse(["Give an answer first."]) : act({ do: "answer", words });
  const leave = { roll: "Roll for me", draw: "Draw for me" }[asked.kind];
  return [
    element("h3", { id: "prompt", tabindex: -1, dir: "auto" }, asked.text),
    control(asked, asked.default, answer, "prompt"),
    complaint(),
    leave && button(leave, () => answer("auto"), { class: "leave" }),
    asked.why.length > 0 && folded("Why ask?", () => reasons(asked.why), { class: "why" }),
  ];
}

function between(state, act) {
  const attributes = { class: "go first" };
  if (state.status === "finished") {
    const ending = element("h3", { id: "prompt", dir: "auto" }, `The game is over. ${state.finished}`);
    return [ending, button("New game", () => askNewGame(state, act), attributes)];
  }
  const label = state.status === "failed" ? "Try the bot's turn" : `Bot's turn ${state.turn + 1}`;
  return [button(label, () => act({ do: "turn" }), { id: "prompt", ...attributes }), complaint()];
}

const complaint = () => element("div", { class: "complaint", role: "alert" });
