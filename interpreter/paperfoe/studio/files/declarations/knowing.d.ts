// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent, Spot, Trouble } from "./messages.js";
import type { FormField } from "play/messages.js";

declare module "../types.js" {
interface Requests {
/** No game is played again for it. */
  "knowing.aim": { given: { asked: Games; figures: unknown; outcome: string; percent: number }; result: Nearest };
/** Null if the files are the same. */
  "knowing.changes": { given: { published: Record<string, FileContent> }; result: Compared | null };
  "knowing.examples": { given: Record<string, never>; result: Tested };
/** It refuses if there is no game to play. A scenario that has gone is passed over. */
  "knowing.games_form": { given: { scenario: string | null }; result: GamesForm };
/** `what` is one of the blocks, or any expression. `given` has the words for fields, by their names. */
  "knowing.odds": { given: { what: string; scenario: string | null; given: Record<string, string> }; result: Chances };
  "knowing.odds_choices": { given: Record<string, never>; result: OddsChoices };
  "knowing.one_game": { given: { asked: Games; seed: number; vary: string | null }; result: GameTold };
  "knowing.proofs": { given: Record<string, never>; result: Proofs };
  "knowing.simulate": { given: { asked: Games }; result: Simulated };
/** `values` are such as `1 to 9 by 2`. With none, it tries every value. */
  "knowing.sweep": { given: { asked: Games; name: string; values: string | null }; result: Swept };
  "knowing.tunables": { given: Record<string, never>; result: Tunable[] };
/** It changes nothing itself. */
  "knowing.with_value": { given: { name: string; value: string }; result: Rewritten };
}
}

/** `given` has the words for facts, and `events` how often each comes in 100 turns, by their names. */
export interface Games {
  scenario: string | null;
  given: Record<string, string>;
  events: Record<string, string>;
  games: number;
  turns: number;
  seed: number;
}

/** `why_not` says why the `value` cannot be written into the rules. It is empty if it can. */
export interface Nearest {
  value: string;
  sentences: string[];
  curve: SweepCurve;
  why_not: string;
}

/** One outcome, with a bar for each value. */
export interface SweepCurve {
  label: string;
  bars: BarLine[];
}

/** `share` and the two ends of any `interval` are from 0 to 1. One that `is_part` divides a line above. */
export interface BarLine {
  label: string;
  figure: string;
  detail: string;
  share: number;
  interval: number[];
  is_part: boolean;
}

/**
 * `game` is what both versions say before they part. `saves` and `addons` are what would break.
 *
 * `addons` is null for an add-on, which can have none.
 */
export interface Compared {
  differs: boolean;
  headline: Phrase[];
  sections: Findings[];
  game: GameLine[];
  saves: string[];
  addons: string[] | null;
}

/** Part of a sentence. It `is_name` if the pack wrote it, and has a `spot` if it names a line. */
export interface Phrase {
  text: string;
  is_name: boolean;
  spot: Spot | null;
}

export interface Findings {
  title: string;
  items: Finding[];
}

/** With an `old` and a `new` result, `given` is the case in which they came. */
export interface Finding {
  words: Phrase[];
  given: string[];
  old: string | null;
  new: string | null;
  after: Phrase[][];
}

export interface GameLine {
  kind: "heading" | "order" | "answer" | "note";
  text: string;
}

/** `parts` counts the rules, rows, cells and cards, of which `percent` are reached. */
export interface Tested {
  passed: Named[];
  failed: FailedExample[];
  parts: number;
  percent: string;
  missed: Named[];
}

/** Something in the rules. `what` it is, such as "row of shot", may be empty. */
export interface Named {
  what: string;
  words: string;
  spot: Spot | null;
}

export interface FailedExample {
  example: Named;
  troubles: Trouble[];
  why: ReasonLine[];
}

export interface ReasonLine {
  depth: number;
  text: string;
  spot: Spot | null;
}

export interface GamesForm {
  scenarios: string[];
  options: FormField[];
  facts: FormField[];
  events: EventChoice[];
  can_finish: boolean;
}

export interface EventChoice {
  name: string;
  title: string;
}

/** There are no `bars` while a field is wrong, or while the one whose text is `lacking` is empty. */
export interface Chances {
  fields: FormField[];
  lacking: string | null;
  bars: BarLine[];
  notes: string[];
  troubles: Trouble[];
}

export interface OddsChoices {
  blocks: Chancy[];
  scenarios: string[];
}

/** A block that has luck in it. */
export interface Chancy {
  name: string;
  kind: string;
}

export interface GameTold {
  lines: GameLine[];
  trouble: Trouble | null;
  why: ReasonLine[];
}

/**
 * `complete` blocks have a result for every case, and neither they nor `tidy` ones have a dead rule.
 *
 * `unproved` are all the other blocks that were looked at, even if a comment silences what was found.
 */
export interface Proofs {
  broken: Trouble[];
  undecided: Trouble[];
  advice: Trouble[];
  claims: Named[];
  claims_in_all: number;
  complete: Named[];
  tidy: Named[];
  unproved: Named[];
}

export interface Simulated {
  games: number;
  sentences: string[];
  outcomes: Chart;
  charts: Chart[];
  failed: FailedGames[];
  idle: Idle[];
  fired: Named[];
}

/** One with no `bars` may have plain `lines`. */
export interface Chart {
  title: string;
  notes: string[];
  bars: BarLine[];
  lines: string[];
}

/** `seed` is the first one's, and `vary` its setting in a sweep. */
export interface FailedGames {
  trouble: Trouble;
  games: number;
  seed: number;
  vary: string | null;
}

export interface Idle {
  title: string;
  parts: Named[];
}

/** `along` is where each of the `values` stands on the chart. `figures` are for `knowing.aim`. */
export interface Swept {
  games: number;
  name: string;
  values: string[];
  along: number[];
  sentences: string[];
  curves: SweepCurve[];
  outcomes: string[];
  turns: string[];
  charts: Chart[];
  failed: FailedGames[];
  figures: unknown;
}

/** `now` is its value in the rules, if that is a number. What is not a number has all its values tried. */
export interface Tunable {
  name: string;
  kind: "option" | "define" | "fact";
  is_number: boolean;
  now: number | null;
  low: number | null;
  high: number | null;
}

/** The file at the `spot`, with the value in it. */
export interface Rewritten {
  spot: Spot;
  text: string;
}
