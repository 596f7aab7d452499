import type { EditorView } from "@codemirror/view";
import type { Trouble } from "../declarations/messages.js";
import type { Checked, Failing, Finding } from "../declarations/writing.js";
import type { Files } from "../keeping/types.js";
import type { Studio } from "../types.js";

/** `pack` is null for the bot's own files. Those of its host, or of a pack that it uses, are only read. */
export interface OpenFile {
  pack: string | null;
  path: string;
}

declare module "../types.js" {
  interface Happenings {
    /** The problems in the files as they are now. Until it `isFinal`, more may follow. */
    checked: { troubles: Trouble[]; isFinal: boolean };
    /** Open this question of the Know panel, such as `examples`. */
    question: string;
  }
}

/** A problem that a check has found. */
export interface Known extends Finding {
  /** As they were checked. */
  files: Files;
  /** Whether it was found in the files as they are now. */
  isFresh: boolean;
  /** The number of the first stage that found it. */
  stage: number;
}

/** How far the check has got. */
export interface Standing {
  known: Known[];
  awaiting: "errors" | "traps" | "proofs" | null;
  checked?: Checked;
  /** What the examples did, which are tried last. */
  failing?: Failing;
  /** Why there is no result. */
  failure?: unknown;
  retry?: () => void;
}

/** Something to do with the open file, from a button or a key. It may reject in words for the designer. */
export type Command = (studio: Studio, file: OpenFile, view: EditorView) => Promise<void>;
