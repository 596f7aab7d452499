// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { Spot } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** While the rules have errors, the notes are those in the file. */
  "translating.read": { given: { path: string }; result: WordsView };
/** What `paperfoe translate` would write. */
  "translating.renew": { given: { language: string }; result: Renewed };
/** The file's new text. */
  "translating.write": { given: { path: string; changes: Change[] }; result: string };
}
}

/** `forms` has sample counts for each plural form. `lacking` counts the texts that it has no entry for. */
export interface WordsView {
  code: string;
  name: string;
  forms: string[];
  rows: WordsRow[];
  lacking: number;
}

/** One entry, whose `msgid` is on that `line`. If it `is_fuzzy`, it was translated for `previous`. */
export interface WordsRow {
  context: string | null;
  id: string;
  plural: string | null;
  strings: string[];
  line: number;
  is_fuzzy: boolean;
  previous: string | null;
  is_own: boolean;
  is_unused: boolean;
  notes: string[];
  comments: string[];
  spots: Spot[];
}

export interface Renewed {
  path: string;
  text: string;
}

/** `strings` has the translation, or one for each plural form. */
export interface Change {
  context: string | null;
  id: string;
  strings: string[];
}
