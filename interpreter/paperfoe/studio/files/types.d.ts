// What the studio's parts agree on. What they and Python agree on is in `declarations/`.

import type { Answer, Asking, Spot } from "./declarations/messages.js";
import type { Project } from "./keeping/project.js";
import type { Shelf } from "./keeping/types.js";
import type { Lane } from "./shell/lane.js";
import type { Signals } from "./shell/signals.js";

export type { Attributes, Child } from "play/types.js";

/** What each topic's declarations add to: `{given, result}` by the request's name. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by merging.
export interface Requests {}

/** All in which the local form and the static one differ. */
export interface Form {
  name: "local" | "static";
  shelf: Shelf;
  connect(): Connection;
  /** The files of the Pyodide that it runs on, if it does, for a player's site. */
  pyodide?(): Promise<Uint8Array[]>;
}

/** One Python, which does one thing at a time. */
export interface Connection {
  /** Gives `heed` each answer, and resolves after the last. It rejects in words for the designer. */
  send(asking: Asking, heed: (answer: Answer) => void): Promise<void>;
  /** Ends it, even in the middle of its work. */
  close(): void;
}

/** Each has a Python of its own, started when it is first needed, so that none holds up another. */
export interface Lanes {
  /** Completion, hover, grids and whatever else the designer waits for with their hands on the keys. */
  typing: Lane;
  /** The game, and the problems that need no proofs. They share one checked program. */
  playing: Lane;
  /** Proofs, simulation, publishing and all that may take long. */
  working: Lane;
}

/** A file of the bot, or of the `pack` that it extends or uses, and perhaps a place in it. */
export type Whereabouts = Pick<Spot, "path"> & Partial<Spot>;

/** What one part tells the others, by name. */
export interface Happenings {
  /** Show this in the middle of the page. */
  open: Whereabouts;
  /** That is now shown. */
  opened: Whereabouts;
  /** Bring this panel to the front. */
  panel: string;
  /** Show this page of the manual, such as `language.md#tables`. */
  manual: string;
  /** Play in the language with this code, such as `de`. The original is `en`. */
  language: string;
}

/** An open bot, as each part of the page sees it. */
export interface Studio {
  form: Form;
  project: Project;
  lanes: Lanes;
  signals: Signals<Happenings>;
  /** Aborted when the bot is closed. */
  closed: AbortSignal;
}

/** Fills its element. It is called when that is first shown. */
export type Part = (parent: HTMLElement, studio: Studio) => unknown;
