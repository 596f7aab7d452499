// What is done once in a while: own dice and cards, new games, and saves in and out.

import { button, element, fill, form, spaced } from "./dom.js";
import { download, storedGames } from "./games.js";
import * as link from "./link.js";
import { openSheet } from "./sheet.js";

const OWN = { own_dice: "I roll the bot's dice", own_cards: "I draw the bot's cards" };

export function morePanel(state, act) {
  const switches = Object.keys(OWN).map((name) =>
    tickBox(name, state, {
      "data-key": name,
      onchange: ({ target }) => act({ do: "options", [name]: target.checked }),
    }),
  );
  const picker = element("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange: () => importSave(picker, act),
  });
  const exportSave = async () => {
    const { save } = await act({ do: "export" });
    if (save) download(save, `${state.pack}-turn-${state.turn}.json`);
  };
  const storage = element("div");
  const drawStorage = async () => {
    const { words, ...games } = await link.aboutSaves(act);
    fill(storage, element("p", { class: "hint" }, words), storedGames(games, state.pack, drawStorage));
  };
  drawStorage();
  return [
    element("h3", {}, "This game"),
    switches,
    element(
      "div",
      { class: "keys words" },
      button("Undo the bot's turn", () => act({ do: "undo_turn" })),
      button("New game", () => askNewGame(state, act)),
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
  ];
}

export function askNewGame(state, act) {
  const option = (name) =>
    element("option", { value: name, selected: name === state.scenario }, spaced(name));
  const scenario = element(
    "select",
    {},
    element("option", { value: "" }, "None: set it up by questions"),
    state.scenarios.map(option),
  );
  const seed = element("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "Fresh dice",
  });
  const boxes = Object.keys(OWN).map((name) => tickBox(name, state));
  const own = () => Object.fromEntries(boxes.map(({ control }) => [control.name, control.checked]));
  openSheet(
    "New game",
    form(
      () => act({ do: "new", scenario: scenario.value, seed: seed.value, ...own() }),
      state.scenarios.length > 0 && element("label", {}, "Scenario", scenario),
      element("label", {}, "Seed, if you want one", seed),
      boxes,
      (state.can_undo || state.can_redo) &&
        element("p", { class: "hint" }, "The present game will be kept as a backup."),
      element("button", { class: "go" }, "Start"),
    ),
  );
}

function tickBox(name, state, attributes = {}) {
  const box = element("input", { type: "checkbox", name, checked: state[name], ...attributes });
  return element("label", { class: "tick" }, box, OWN[name]);
}

async function importSave(picker, act) {
  const [file] = picker.files;
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  picker.value = "";
  const save = new TextDecoder(encoding).decode(bytes);
  const { other_pack } = await act({ do: "import", save });
  if (other_pack === undefined) return;
  openSheet(
    "Has this bot been renamed?",
    element("p", {}, `That is a game of ${other_pack}. Open it here only if that was this bot's name.`),
    button("Open it here", () => act({ do: "import", save, renamed: true }), { class: "go" }),
  );
}
