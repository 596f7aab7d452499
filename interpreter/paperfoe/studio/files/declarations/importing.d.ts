// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** Text is given as text, however it was saved. What the bot could not read is refused. */
  "importing.as_file": { given: { name: string; content: FileContent }; result: Arrived };
/** With no `making`, it is what they look like. `path` is where the rules would go. */
  "importing.preview": { given: { files: Record<string, FileContent>; making: "tables" | "cards" | null; path: string }; result: Preview };
}
}

export interface Arrived {
  content: FileContent;
  notes: ImportNote[];
}

/** `where` is a place in what was imported, in words. */
export interface ImportNote {
  severity: string;
  message: string;
  hint: string | null;
  where: string;
}

/** With no `rules`, the notes say why. `names` are those of its tables or decks. */
export interface Preview {
  making: "tables" | "cards";
  rules: string;
  names: string[];
  notes: ImportNote[];
}
