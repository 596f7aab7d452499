// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** The bot comes first. */
  "receiving.from_link": { given: { link: string }; result: Arrival[] };
/** A built-in pack that only came along with an add-on is left out. */
  "receiving.from_zip": { given: { name: string; base64: string }; result: Arrival[] };
}
}

/** `needs` names the packs that it extends or uses. */
export interface Arrival {
  name: string;
  title: string;
  needs: string[];
  files: Record<string, FileContent>;
}
