// The editor's margin shows which lines acted in the turn on show, and where it stopped.

import { MapMode, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter, ViewPlugin } from "@codemirror/view";
import { element } from "play/dom.js";

/** @import { StateEffectType, Text } from "@codemirror/state" */
/** @import { Spot } from "../declarations/messages.js" */
/** @import { Studio } from "../types.js" */
/** @typedef {{at: number, mark: Mark}} Lit `at` is the first letter of the line, which it stays with. */

class Mark extends GutterMarker {
  /**
   * @param {string} kind
   * @param {string} sign
   * @param {string} title
   */
  constructor(kind, sign, title) {
    super();
    this.toDOM = () => element("span", { class: `lit ${kind}`, title }, sign);
  }
}

const FIRED = new Mark("fired", "", "This line acted in the turn that Try is showing");
const PASSED = new Mark("passed", "×", "This rule was tried, and did not hold");
const ASKING = new Mark("asking", "?", "The bot is waiting for the answer to this");
const FAILED = new Mark("failed", "!", "The bot could not go on from here");

/** @type {StateEffectType<Lit[]>} */
const relit = StateEffect.define();

const lit = StateField.define({
  create: () => /** @type {Lit[]} */ ([]),
  update(lines, { effects, changes }) {
    const told = effects.find((effect) => effect.is(relit))?.value;
    if (told || changes.empty) return told ?? lines;
    return lines.flatMap(({ at, mark }) => {
      const now = changes.mapPos(at, 1, MapMode.TrackAfter);
      return now === null ? [] : { at: now, mark };
    });
  },
});

const margin = gutter({
  class: "lights",
  markers: ({ state }) =>
    RangeSet.of(
      state.field(lit).map(({ at, mark }) => mark.range(state.doc.lineAt(at).from)),
      true,
    ),
});

/**
 * @param {Studio} studio
 * @param {string} path
 * @param {string | null} pack Null for the bot's own files.
 */
export function litLines({ signals }, path, pack = null) {
  /** A line has one mark, the last of these. @param {Text} doc */
  function linesIn(doc) {
    const { fired = [], stopped } = signals.last;
    /** @type {Map<number, Lit>} */
    const found = new Map();
    /** @type {(spot: Spot | null | undefined, mark: Mark) => void} */
    const add = (spot, mark) => {
      if (!spot || spot.pack !== pack || spot.path !== path || spot.line > doc.lines) return;
      const { from, text } = doc.line(spot.line);
      found.set(from, { at: from + Math.max(text.search(/\S/), 0), mark });
    };
    for (const spot of stopped?.passed ?? []) add(spot, PASSED);
    for (const spot of fired) add(spot, FIRED);
    for (const spot of stopped?.asking ?? []) add(spot, ASKING);
    add(stopped?.failed, FAILED);
    return [...found.values()];
  }

  const listening = ViewPlugin.define((view) => {
    const shown = new AbortController();
    const light = () => shown.signal.aborted || view.dispatch({ effects: relit.of(linesIn(view.state.doc)) });
    signals.on("fired", light, shown.signal);
    queueMicrotask(light); // A view takes no changes while it is being made.
    return { destroy: () => shown.abort() };
  });
  return [lit, margin, listening];
}
