// What is kept, and where.

/** Text has `\n` line ends. Anything else is bytes, which are never changed in place. */
export type Content = string | Uint8Array<ArrayBuffer>;

/** By path. */
export type Files = ReadonlyMap<string, Content>;

export interface ShelvedBot {
  folder: string;
}

/** Where the bots are kept: a folder on this computer, or the browser. */
export interface Shelf {
  list(): Promise<ShelvedBot[]>;
  read(folder: string): Promise<Files>;
  /** It never replaces a bot. Resolves to the folder's name, which has a number if `folder` was taken. */
  create(folder: string, files: Files): Promise<string>;
}

export interface Change {
  paths: string[];
  /** Whoever made it, so that they can pass over their own. */
  by: unknown;
}
