// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** `host` is a built-in bot's name, or any other bot's files. */
  "starting.as_addon": { given: { title: string; taken: string[]; host: string | Record<string, FileContent> }; result: NewBot };
/** It keeps the original's authors and licence. */
  "starting.as_copy": { given: { title: string; taken: string[]; original: string }; result: NewBot };
/** Those that can be played. A pack that only lends its rules to others has no scenario. */
  "starting.built_ins": { given: Record<string, never>; result: BuiltIn[] };
/** `taken` are the names of the designer's other bots. */
  "starting.from_template": { given: { title: string; taken: string[]; template: "flowchart" | "dice-table" | "card-deck" | "priority-list" | "blank" }; result: NewBot };
}
}

export interface NewBot {
  name: string;
  files: Record<string, FileContent>;
}

export interface BuiltIn {
  name: string;
  title: string;
  description: string;
  host: string | null;
}
