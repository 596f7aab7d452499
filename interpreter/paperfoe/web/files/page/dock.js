// What the player is to do next, under their thumb: one question, or the bot's next turn.

import { control } from "./controls.js";
import { byId, button, element, fill, folded } from "./dom.js";
import { reasons } from "./feed.js";
import { askNewGame } from "./more.js";
import { focusControl } from "./sheet.js";

const dock = byId("dock");

export function drawDock(state, act) {
  const parts = state.question ? question(state.question, act) : between(state, act);
  fill(dock, element("div", { role: "group", "aria-labelledby": "prompt" }, parts));
  dock.scrollTop = 0;
}

dock.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

export const focusDock = () => focusControl(dock, byId("prompt"));

function question(asked, act) {
  const answer = (words) => act({ do: "answer", words });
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
  // The second half of a double tap on the last answer would sweep this turn's orders away unread.
  const next = ({ detail }) => detail < 2 && act({ do: "turn" });
  return [button(label, next, { id: "prompt", ...attributes }), complaint()];
}

const complaint = () => element("div", { class: "complaint", role: "alert" });
