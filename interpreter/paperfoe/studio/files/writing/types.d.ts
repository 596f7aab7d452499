import type { Trouble } from "../declarations/messages.js";

/** `pack` is null for the bot's own files. Those of its host, or of a pack that it uses, are only read. */
export interface OpenFile {
  pack: string | null;
  path: string;
}

declare module "../types.js" {
  interface Happenings {
    /** The problems in the files as they are now. Until it `isFinal`, more may follow. */
    checked: { troubles: Trouble[]; isFinal: boolean };
  }
}
