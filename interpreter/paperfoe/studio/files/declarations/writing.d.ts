// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** A file of the bot's host, or of a pack that it uses. */
  "writing.borrowed": { given: { pack: string; path: string }; result: FileContent };
}
}
