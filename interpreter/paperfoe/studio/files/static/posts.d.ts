// What goes between the page and a lane's worker.

/** The JSON of an `Asking`. */
export type ToWorker = string;

/** It has one of these. */
export interface FromWorker {
  /** Python is ready, and is of this edition. */
  started?: string;
  /** The JSON of an `Answer`. */
  answer?: string;
  /** Why Python did not start, or cannot go on. */
  failed?: string;
}
