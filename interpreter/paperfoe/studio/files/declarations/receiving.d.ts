// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { FileContent } from "./messages.js";
import type { Handled } from "play/messages.js";

declare module "../types.js" {
interface Requests {
  "receiving.about_link": { given: { link: string }; result: LinkedBot };
/** The bot comes first. */
  "receiving.from_link": { given: { link: string }; result: Arrival[] };
/** A built-in pack that only came along with an add-on is left out. */
  "receiving.from_zip": { given: { name: string; base64: string }; result: Arrival[] };
/** `save` is the game as the page has it stored, which another tab may have played on. */
  "receiving.play": { given: { link: string; request: Record<string, unknown>; save: string | null }; result: Handled };
}
}

/** `key` is the same for any link that holds the same files. */
export interface LinkedBot {
  name: string;
  title: string;
  key: string;
}

/** `needs` names the packs that it extends or uses. */
export interface Arrival {
  name: string;
  title: string;
  needs: string[];
  files: Record<string, FileContent>;
}
