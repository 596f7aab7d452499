// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent, Spot, Trouble } from "./messages.js";
import type { Markup } from "play/messages.js";

declare module "../types.js" {
interface Requests {
/** A file of the bot's host, or of a pack that it uses. */
  "writing.borrowed": { given: { pack: string; path: string }; result: FileContent };
  "writing.check": { given: { stage: "errors" | "traps" | "proofs" }; result: Checked };
  "writing.complete": { given: { path: string; line: number; column: number }; result: Suggestions };
  "writing.definition": { given: { pack: string | null; path: string; line: number; column: number }; result: Spot | null };
/** It follows each edit and others wait for it, so it starts no example after `EXAMPLE_SECONDS`. */
  "writing.failing_examples": { given: Record<string, never>; result: Failing };
  "writing.hover": { given: { pack: string | null; path: string; line: number; column: number }; result: (Markup | string)[] | null };
/** It refuses if there is nothing here that can be renamed. */
  "writing.name_to_change": { given: { path: string; line: number; column: number }; result: string };
/** The bot's own files have one even while its `pack.yaml` cannot be read. */
  "writing.outline": { given: { pack: string | null; path: string }; result: Heading[] };
  "writing.rename": { given: { path: string; line: number; column: number; new: string }; result: Renamed };
  "writing.tidied": { given: { path: string }; result: string };
  "writing.uses": { given: { pack: string | null; path: string; line: number; column: number }; result: Use[] };
}
}

/**
 * Each stage has what those before it found. One that `is_final` has all that there is.
 *
 * It is `held_up` if errors keep the traps and proofs from being looked at.
 */
export interface Checked {
  findings: Finding[];
  is_final: boolean;
  held_up: boolean;
  claims: string | null;
}

export interface Finding {
  trouble: Trouble;
  fixes: Fix[];
}

export interface Fix {
  title: string;
  replacements: Replacement[];
}

export interface Replacement {
  spot: Spot;
  text: string;
}

/** The likeliest come first. If it `is_partial`, another letter may bring others. */
export interface Suggestions {
  items: Suggestion[];
  is_partial: boolean;
}

export interface Suggestion {
  label: string;
  kind: string;
  detail: string | null;
  help: string | null;
}

export interface Failing {
  count: number;
  tried_all: boolean;
}

export interface Heading {
  keyword: string;
  name: string;
  line: number;
  is_inner: boolean;
}

export interface Renamed {
  replacements: Replacement[];
  warnings: Trouble[];
}

export interface Use {
  spot: Spot;
  line: string;
}
