// Written by tests/studio/declarations.py from Python's types. Change those, not this.

/** It has one of the two. */
export interface FileContent {
  text?: string;
  base64?: string;
}

/**
 * `changes` are those since the lane's last request, by `FOLDER/PATH`. Null is a file that has gone.
 *
 * `count` is how many requests the lane has had. With 0 it forgets all files, and `changes` has them all.
 */
export interface Asking {
  do: string;
  given: Record<string, unknown>;
  bot: string;
  changes: Record<string, FileContent | null>;
  count: number;
}

/**
 * A stretch of a file. Lines and columns count from 1, and columns count code points.
 *
 * `pack` is null in the bot's own files, and otherwise names its host or a pack that it uses.
 */
export interface Spot {
  pack: string | null;
  path: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/**
 * A position to play: an `example` and the `files` that it needs, as `Playable` has them.
 *
 * With no `example`, it is the bot's own example of that title.
 */
export interface Case {
  title: string;
  example: string | null;
  files: Record<string, string>;
}

/** A problem, as the page shows it. Its `case` shows it happening. */
export interface Trouble {
  code: string;
  severity: string;
  message: string;
  hint: string | null;
  spot: Spot | null;
  case?: Case;
}

/** `total` is null if nobody can know it. `so_far` is the result, had the work been asked to end here. */
export interface Progress {
  words: string;
  done: number;
  total: number | null;
  so_far?: unknown;
}

/**
 * It has one of these. Any number of `progress` may come first, and each of the others is the last.
 *
 * `lost` means that the lane has been started again, and needs all the files.
 */
export interface Answer {
  progress?: Progress;
  result?: unknown;
  refusal?: Trouble[];
  fault?: string;
  lost?: boolean;
}
