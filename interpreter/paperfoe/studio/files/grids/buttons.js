// "Open as a grid" beside each table in the text, and "Place the spaces" beside the board.

import { Prec, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, showPanel, WidgetType } from "@codemirror/view";
import { button, element } from "play/dom.js";

/** @import { Extension, Text } from "@codemirror/state" */
/** @import { Studio } from "../types.js" */

const ROW = /^\s*\|/;
const NOTHING = /^\s*(#|$)/;
const OPENS_ROWS = /^\s*(?:(?:extend|replace)\s+)?(?:table|cards|pieces|labels)\b/i;
const CORNER = /^\s*\|[^"|]*\\[^|]/;
const NAMES_A_FILE =
  /^\s*(?:(?:extend|replace)\s+)?(?:table|cards|pieces|labels)\b[^#]*?\bfrom\s*["“]([^"”]+)/i;
const CARD = /^card\s+["“].*?["”]\s+in\s+([^\s,:#]+)/i;
const BOARD = /^board\s*:/i;

class Opener extends WidgetType {
  /**
   * @param {string} label
   * @param {(line: number) => void} act
   */
  constructor(label, act) {
    super();
    this.label = label;
    this.act = act;
  }

  /**
   * Its words are not in the text, so they are drawn by its style and never copied.
   * @override
   * @param {EditorView} view
   */
  toDOM(view) {
    const open = () => this.act(view.state.doc.lineAt(view.posAtDOM(key)).number);
    const key = button("", open, {
      class: "grid-opener",
      "aria-label": this.label,
      title: `${this.label} (Ctrl+E)`,
    });
    return key;
  }
}

/**
 * @param {Studio} studio
 * @param {string} path
 * @returns {Extension}
 */
export function gridButtons({ signals, project }, path) {
  /** @param {number} line */
  const openGrid = (line) => signals.tell("grid", { path, line });
  if (/\.rules$/i.test(path)) return besideTables(openGrid, () => signals.tell("placing", null));
  const name = path.toLowerCase().split("/").at(-1) ?? "";
  const rules = [...project.files.keys()].filter((each) => /\.rules$/i.test(each));
  const lines = rules.flatMap((each) => project.text(each)?.split("\n") ?? []);
  const isNamed = lines.some((line) => line.match(NAMES_A_FILE)?.[1].toLowerCase().endsWith(name));
  if (!isNamed && !/\.[ct]sv$/.test(name)) return [];
  const strip = () =>
    element(
      "div",
      { class: "grid-strip" },
      button("Open as a grid", () => openGrid(1)),
    );
  return showPanel.of(() => ({ dom: strip(), top: true }));
}

/** @type {(openGrid: (line: number) => void, openBoard: () => void) => Extension} */
function besideTables(openGrid, openBoard) {
  /** @type {(label: string, act: (line: number) => void) => Decoration} */
  const opener = (label, act) => Decoration.widget({ widget: new Opener(label, act), side: 1 });
  const widgets = {
    grid: opener("Open as a grid", openGrid),
    board: opener("Place the spaces", openBoard),
  };
  /** @param {Text} doc */
  const decorated = (doc) =>
    Decoration.set([...openers(doc)].map(([line, kind]) => widgets[kind].range(doc.line(line).to)));
  const field = StateField.define({
    create: ({ doc }) => decorated(doc),
    update: (old, { docChanged, newDoc }) => (docChanged ? decorated(newDoc) : old),
    provide: (self) => EditorView.decorations.from(self),
  });
  /** @param {EditorView} view */
  const run = ({ state: { doc, selection } }) => {
    const { number, text } = doc.lineAt(selection.main.head);
    if (BOARD.test(text) || /^\s+SHOW\b/i.test(text)) openBoard();
    else openGrid(number);
    return true;
  };
  return [field, Prec.high(keymap.of([{ key: "Mod-e", run }]))];
}

/**
 * A table's button is on the line that opens it. A matrix has other lines above it, so its own is on its header.
 * @param {Text} doc
 * @returns {Generator<[number, "grid" | "board"]>}
 */
function* openers(doc) {
  const decks = new Set();
  let [number, above, aboveText] = [0, 0, ""];
  for (const text of doc.iterLines()) {
    number++;
    if (NOTHING.test(text)) continue;
    const deck = text.match(CARD)?.[1];
    if (ROW.test(text) && OPENS_ROWS.test(aboveText)) yield [above, "grid"];
    else if (ROW.test(text) && (CORNER.test(text) || !ROW.test(aboveText))) yield [number, "grid"];
    else if (NAMES_A_FILE.test(text) || (deck && !decks.has(deck))) yield [number, "grid"];
    else if (BOARD.test(text)) yield [number, "board"];
    decks.add(deck);
    [above, aboveText] = [number, text];
  }
}
