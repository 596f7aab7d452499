// What is done once in a while: own dice and cards, new games, and saves in and out.

import { addonsPart } from "./addons.js";
import { button, element, fill, form } from "./dom.js";
import { download, storedGames } from "./games.js";
import { offersPart } from "./offers.js";

/** @import { State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Context, Link } from "./types.js" */

/**
 * @param {State} state
 * @param {Context} context
 * @param {Link} link
 */
export function morePanel(state, context, link) {
  const { act, speech } = context;
  const { tr } = speech;
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", () => importSave(picker, context));
  const exportSave = async () => {
    const { save } = await act({ do: "export" });
    if (save) download(save, `${state.pack}-turn-${state.turn}.json`);
  };
  const storage = element("div");
  const drawStorage = async () => {
    const about = await link.aboutSaves?.(act, context.consult, speech);
    if (!about) return;
    const games = storedGames(about, state.pack, context, drawStorage);
    fill(storage, element("p", { class: "hint" }, about.words), games);
  };
  drawStorage();
  return [
    element("h3", {}, tr("This game")),
    ownSwitches(state, context),
    element(
      "div",
      { class: "keys words" },
      button(tr("Undo the bot's turn"), () => act({ do: "undo_turn" })),
      button(tr("New game"), () => askNewGame(state, context)),
      state.can_watch && button(tr("Watch a game"), () => act({ do: "new", watch: true })),
      state.to_watch.map((scenario) =>
        button(tr("Watch: {scenario}", { scenario: state.scenario_labels[scenario] }), () =>
          act({ do: "new", watch: true, scenario }),
        ),
      ),
    ),
    element(
      "p",
      { class: "hint" },
      tr("Seed {seed}. The same seed and answers give the same game.", { seed: state.seed }),
    ),
    element("h3", {}, tr("Saves")),
    element(
      "div",
      { class: "keys words" },
      button(tr("Export save"), exportSave),
      button(tr("Import save"), () => picker.click()),
    ),
    picker,
    storage,
    addonsPart(context, link, "h3"),
    offersPart(link, speech),
    Object.values(state.hidden).some((things) => things.length > 0) && forDesigners(context),
  ];
}

/**
 * @param {State} state
 * @param {Context} context
 */
export function ownSwitches(state, { act, speech }) {
  const [dice, cards] = ownBoxes(state, speech);
  dice.box.addEventListener("change", () => act({ do: "options", own_dice: dice.box.checked }));
  cards.box.addEventListener("change", () => act({ do: "options", own_cards: cards.box.checked }));
  return [dice.label, state.has_cards && cards.label];
}

/** @param {Context} context */
function forDesigners({ viewing, speech: { tr } }) {
  const box = element("input", { type: "checkbox", checked: viewing.bookkeeping, "data-key": "bookkeeping" });
  box.addEventListener("change", () => {
    viewing.bookkeeping = box.checked;
    viewing.redraw();
  });
  const label = element("label", { class: "tick" }, box, tr("Show hidden facts and events"));
  return [element("h3", {}, tr("For the bot's designer")), label];
}

/**
 * Its `label` is false if the pack has no scenarios.
 * @param {State} state
 * @param {Speech} speech
 */
export function scenarioMenu({ scenarios, scenario, scenario_labels }, { tr }) {
  const select = element(
    "select",
    {},
    element("option", { value: "" }, tr("None: your own game")),
    scenarios.map((name) =>
      element("option", { value: name, selected: name === scenario }, scenario_labels[name]),
    ),
  );
  return { select, label: scenarios.length > 0 && element("label", {}, tr("Scenario"), select) };
}

/**
 * @param {State} state
 * @param {Context} context
 */
export function askNewGame(state, { act, sheet, speech }) {
  const { tr, trIn } = speech;
  const scenario = scenarioMenu(state, speech);
  const seed = element("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: tr("Fresh dice"),
  });
  const [dice, cards] = ownBoxes(state, speech);
  const own = () => ({ own_dice: dice.box.checked, own_cards: cards.box.checked });
  sheet.open(
    tr("New game"),
    form(
      () => act({ do: "new", scenario: scenario.select.value, seed: seed.value, ...own() }),
      !state.has_options && scenario.label,
      element("label", {}, tr("Seed, if you want one"), seed),
      dice.label,
      state.has_cards && cards.label,
      !state.is_untouched &&
        element("p", { class: "hint" }, tr("The present game is kept in Earlier games.")),
      element(
        "button",
        { class: "go" },
        state.has_options ? tr("Choose the options") : trIn("a button", "Start"),
      ),
    ),
  );
}

/**
 * @param {State} state
 * @param {Speech} speech
 */
const ownBoxes = (state, { tr }) => [
  tickBox("own_dice", tr("I roll the bot's dice"), state),
  tickBox("own_cards", tr("I draw the bot's cards"), state),
];

/**
 * @param {"own_dice" | "own_cards"} name
 * @param {string} words
 * @param {State} state
 */
function tickBox(name, words, state) {
  const box = element("input", { type: "checkbox", name, checked: state[name], "data-key": name });
  return { box, label: element("label", { class: "tick" }, box, words) };
}

/**
 * @param {HTMLInputElement} picker
 * @param {Context} context
 */
async function importSave(picker, { act, sheet, speech: { tr } }) {
  const file = picker.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  picker.value = "";
  const save = new TextDecoder(encoding).decode(bytes);
  const { other_pack } = await act({ do: "import", save });
  if (other_pack === undefined) return;
  sheet.open(
    tr("Has this bot been renamed?"),
    element(
      "p",
      {},
      tr("That is a game of {pack}. Open it here only if that was this bot's name.", { pack: other_pack }),
    ),
    button(tr("Open it here"), () => act({ do: "import", save, renamed: true }), { class: "go" }),
  );
}
