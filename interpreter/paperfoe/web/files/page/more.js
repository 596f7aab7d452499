// What is done once in a while: own dice and cards, new games, and saves in and out.

import { addonsPart } from "./addons.js";
import { button, element, fill, form, spaced } from "./dom.js";
import { download, storedGames } from "./games.js";
import { offersPart } from "./offers.js";

/** @import { State } from "./messages.js" */
/** @import { Context, Link } from "./types.js" */

const OWN = { own_dice: "I roll the bot's dice", own_cards: "I draw the bot's cards" };

/**
 * @param {State} state
 * @param {Context} context
 * @param {Link} link
 */
export function morePanel(state, context, link) {
  const { act, sheet } = context;
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", () => importSave(picker, context));
  const exportSave = async () => {
    const { save } = await act({ do: "export" });
    if (save) download(save, `${state.pack}-turn-${state.turn}.json`);
  };
  const storage = element("div");
  const drawStorage = async () => {
    const about = await link.aboutSaves?.(act, context.consult);
    if (!about) return;
    const games = storedGames(about, state.pack, sheet, drawStorage);
    fill(storage, element("p", { class: "hint" }, about.words), games);
  };
  drawStorage();
  return [
    element("h3", {}, "This game"),
    ownSwitches(state, context),
    element(
      "div",
      { class: "keys words" },
      button("Undo the bot's turn", () => act({ do: "undo_turn" })),
      button("New game", () => askNewGame(state, context)),
      state.can_watch && button("Watch a game", () => act({ do: "new", watch: true })),
      state.to_watch.map((scenario) =>
        button(`Watch: ${spaced(scenario)}`, () => act({ do: "new", watch: true, scenario })),
      ),
    ),
    element("p", { class: "hint" }, `Seed ${state.seed}. The same seed and answers give the same game.`),
    element("h3", {}, "Saves"),
    element(
      "div",
      { class: "keys words" },
      button("Export save", exportSave),
      button("Import save", () => picker.click()),
    ),
    picker,
    storage,
    addonsPart(context, link, "h3"),
    offersPart(link),
    Object.values(state.hidden).some((things) => things.length > 0) && forDesigners(context),
  ];
}

/**
 * @param {State} state
 * @param {Context} context
 */
export function ownSwitches(state, { act }) {
  const [dice, cards] = [tickBox("own_dice", state), tickBox("own_cards", state)];
  dice.box.addEventListener("change", () => act({ do: "options", own_dice: dice.box.checked }));
  cards.box.addEventListener("change", () => act({ do: "options", own_cards: cards.box.checked }));
  return [dice.label, state.has_cards && cards.label];
}

/** @param {Context} context */
function forDesigners({ viewing }) {
  const box = element("input", { type: "checkbox", checked: viewing.bookkeeping, "data-key": "bookkeeping" });
  box.addEventListener("change", () => {
    viewing.bookkeeping = box.checked;
    viewing.redraw();
  });
  const label = element("label", { class: "tick" }, box, "Show hidden facts and events");
  return [element("h3", {}, "For the bot's designer"), label];
}

/** Its `label` is false if the pack has no scenarios. @param {State} state */
export function scenarioMenu({ scenarios, scenario }) {
  const select = element(
    "select",
    {},
    element("option", { value: "" }, "None: your own game"),
    scenarios.map((name) => element("option", { value: name, selected: name === scenario }, spaced(name))),
  );
  return { select, label: scenarios.length > 0 && element("label", {}, "Scenario", select) };
}

/**
 * @param {State} state
 * @param {Context} context
 */
export function askNewGame(state, { act, sheet }) {
  const scenario = scenarioMenu(state);
  const seed = element("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "Fresh dice",
  });
  const [dice, cards] = [tickBox("own_dice", state), tickBox("own_cards", state)];
  const own = () => ({ own_dice: dice.box.checked, own_cards: cards.box.checked });
  sheet.open(
    "New game",
    form(
      () => act({ do: "new", scenario: scenario.select.value, seed: seed.value, ...own() }),
      !state.has_options && scenario.label,
      element("label", {}, "Seed, if you want one", seed),
      dice.label,
      state.has_cards && cards.label,
      !state.is_untouched && element("p", { class: "hint" }, "The present game is kept in Earlier games."),
      element("button", { class: "go" }, state.has_options ? "Choose the options" : "Start"),
    ),
  );
}

/**
 * @param {keyof typeof OWN} name
 * @param {State} state
 */
function tickBox(name, state) {
  const box = element("input", { type: "checkbox", name, checked: state[name], "data-key": name });
  return { box, label: element("label", { class: "tick" }, box, OWN[name]) };
}

/**
 * @param {HTMLInputElement} picker
 * @param {Context} context
 */
async function importSave(picker, { act, sheet }) {
  const file = picker.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  picker.value = "";
  const save = new TextDecoder(encoding).decode(bytes);
  const { other_pack } = await act({ do: "import", save });
  if (other_pack === undefined) return;
  sheet.open(
    "Has this bot been renamed?",
    element("p", {}, `That is a game of ${other_pack}. Open it here only if that was this bot's name.`),
    button("Open it here", () => act({ do: "import", save, renamed: true }), { class: "go" }),
  );
}
