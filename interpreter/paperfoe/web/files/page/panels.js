// Which panel is in sight. A phone shows one at a time; a wide screen shows play with another beside it.

import { byId, element, fill, folded } from "./dom.js";
import { factsPanel, seekFacts } from "./facts.js";
import { morePanel } from "./more.js";
import { hasPlan, planPanel } from "./plan.js";

const OPEN_TURNS = 3;
const tabs = [...document.querySelectorAll("nav button")];
const wide = matchMedia("(min-width: 56rem)");
const panel = byId("panel");
let [state, act, chosen] = [null, null, null];

const PANELS = {
  plan: () => planPanel(state, showFactsOf),
  facts: () => factsPanel(state, act),
  log: () => logPanel(state),
  more: () => morePanel(state, act),
};

export function preparePanels(acting) {
  act = acting;
  for (const tab of tabs) tab.addEventListener("click", () => showPanel(tab.dataset.panel));
  wide.addEventListener("change", () => drawPanel(state));
}

export function showPanel(name) {
  if (name === document.body.dataset.panel && (name === "play" || name === chosen)) return;
  document.body.dataset.panel = name;
  if (name !== "play") [chosen, panel.scrollTop] = [name, 0];
  drawPanel(state);
}

export function drawPanel(newState) {
  state = newState;
  if (!state) return;
  const usual = hasPlan(state) ? "plan" : "log";
  const beside = chosen === null || chosen === "plan" ? usual : chosen;
  const current = wide.matches || document.body.dataset.panel !== "play" ? beside : "play";
  for (const tab of tabs) {
    tab.hidden = tab.dataset.panel === "plan" && !hasPlan(state);
    tab.setAttribute("aria-current", tab.dataset.panel === current);
  }
  const [focused, scrolled] = [document.activeElement.dataset?.key, panel.scrollTop];
  panel.setAttribute("aria-label", tabs.find((tab) => tab.dataset.panel === beside).textContent);
  fill(panel, current !== "play" && PANELS[beside]());
  panel.scrollTop = scrolled;
  if (focused)
    [...panel.querySelectorAll("[data-key]")].find((part) => part.dataset.key === focused)?.focus();
}

function showFactsOf(piece) {
  seekFacts(piece);
  showPanel("facts");
  panel.focus();
}

/** The latest turn comes first. */
function logPanel({ log }) {
  const line = ({ kind, text }) => element("li", { class: kind, dir: "auto" }, text);
  const turn = ({ heading, lines }, age) =>
    folded(heading || "Earlier", () => element("ul", {}, lines.map(line)), {
      class: "group log",
      open: age < OPEN_TURNS,
    });
  const turns = log
    .filter(({ lines }) => lines.length > 0)
    .reverse()
    .map(turn);
  return turns.length ? turns : element("p", { class: "hint" }, "Nothing has happened yet.");
}
