// What goes between the page and a lane's worker.

export interface ToWorker {
  /** The JSON of an `Asking`. */
  asking: string;
  /** Those among its changes: the JSON of each one's `FileContent`, and its pixels or its flaw. */
  pictures: [string, number | "not_a_picture" | "damaged"][];
}

export interface Started {
  edition: string;
  mostPixels: number;
}

/** It has one of these. */
export interface FromWorker {
  started?: Started;
  /** The JSON of an `Answer`. */
  answer?: string;
  /** Why Python did not start, or cannot go on. */
  failed?: string;
}
