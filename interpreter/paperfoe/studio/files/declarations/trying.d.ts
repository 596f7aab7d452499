// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { Case, FileContent, Spot, Trouble } from "./messages.js";
import type { LineView, NewGame, ReasonView, Reply } from "play/messages.js";

declare module "../types.js" {
interface Requests {
  "trying.keep_case": { given: { case: Case; title: string }; result: NewExample };
/** Of several that are shown together, it is the last that gave an order. */
  "trying.keep_turn": { given: { memory: Memory; title: string }; result: NewExample };
/** `request` is one of the player's page's. */
  "trying.play": { given: { request: Record<string, unknown>; memory: Memory }; result: Tried };
  "trying.play_case": { given: { case: Case }; result: CasePlayed };
}
}

/** `text` is for the end of the file at `path`. If it `fails`, that is the mistake which it meets. */
export interface NewExample {
  path: string;
  text: string;
  files: Record<string, string>;
  fails: string | null;
}

/**
 * What the page remembers, so that a Python which has started again can go on.
 *
 * `start` is the request that began the game. `mending` has the files as they last were without errors,
 * where that is not as they are now.
 */
export interface Memory {
  save: string | null;
  start: NewGame;
  mending: Record<string, FileContent | null>;
}

/**
 * With no `reply` there is nothing to play. `memory` is null if it has not changed.
 *
 * `aside` are saves that have made way. `effect` is that of the last edit, until the designer plays on.
 */
export interface Tried {
  rules: "latest" | "earlier" | "none";
  moved: Record<string, number[]>;
  lights: Lights;
  reply: Reply | null;
  memory: Memory | null;
  aside: string[];
  has_turn: boolean;
  effect: "changed" | "same" | null;
}

/**
 * `asking` has the line that words the waiting question, and the one that needs its answer.
 *
 * At a gap, `passed` has the rules that did not hold.
 * If the turn `is_cut`, it did too much for all of it to be recorded.
 */
export interface Lights {
  fired: Spot[];
  asking: Spot[];
  failed: Spot | null;
  passed: Spot[];
  is_cut: boolean;
}

export interface CasePlayed {
  rules: "latest" | "earlier" | "none";
  moved: Record<string, number[]>;
  lights: Lights;
  played: Rehearsed | null;
}

/** `result` is what a block gave, as if it were an order. `made_up` is what the case did not give. */
export interface Rehearsed {
  text: string;
  troubles: Trouble[];
  orders: LineView[];
  result: LineView | null;
  made_up: string[];
  steps: ReasonView[];
}
