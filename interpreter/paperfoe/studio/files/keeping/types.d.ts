// What is kept, and where.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Text has `\n` line ends. Anything else is bytes, which are never changed in place. */
export type Content = string | Bytes;

/** By path. */
export type Files = ReadonlyMap<string, Content>;

export interface Change {
  /** Empty if only the neighbours have changed. */
  paths: string[];
  /** Whoever made it, so that they can pass over their own. */
  by: unknown;
  /** The new path of each file that was renamed, by its old one. */
  renamed: ReadonlyMap<string, string>;
}

/** A file as the page shows it, and as it is saved. */
export interface Version {
  content: Content;
  bytes: Bytes;
  lineEnd: string;
  /** Whether an edit is saved with a byte order mark. */
  isMarked: boolean;
  /** Whether it is in a Windows code page, which a file does not name. */
  isGuessed?: boolean;
}

/** By path. Null is a file that is removed. */
export type Versions = Map<string, Version | null>;

/** An edit that the shelf does not have yet. Null is no file. */
export interface Edit<Held = Version> {
  path: string;
  /** What the shelf had when the edit began. */
  base: Held | null;
  /** What was last sent to the shelf, and may have got there. */
  sent: Held | null;
  now: Held | null;
}

export interface ShelvedBot {
  folder: string;
  /** From its `pack.yaml`, or else the folder's. */
  name: string;
  title: string;
  /** In milliseconds since 1970. */
  changed: number;
}

export interface Place {
  /** The folder on this computer, or null if the bots are kept in the browser. */
  path: string | null;
  /** The bot's folder, if the studio was started on that and there is no other bot. */
  only: string | null;
  /** Tells it from other shelves that have had the same address. */
  identity: string;
}

/** Two files with the same tag have the same bytes. These are by path. */
export type Tags = ReadonlyMap<string, string>;

/** The whole bot at one time. */
export interface Step {
  /** In milliseconds since 1970. No two steps have the same. */
  when: number;
  /** Empty for typing. */
  label: string;
  /** Empty, `first`, `outside`, `aside`, or what `Project.mark` was given. */
  mark: string;
  files: Map<string, { tag: string; size: number }>;
}

export interface Sight {
  changes: Map<string, { tag: string; bytes: Bytes } | null>;
  /** In words, each file that is there but cannot be opened. */
  leftOut: string[];
  /** Why the history cannot be written, if it cannot. */
  unrecorded: string;
}

export interface Saving {
  changes: Map<string, Bytes | null>;
  /** What the page takes the shelf to hold. */
  known: Tags;
  label: string;
  mark: string;
  /** The step whose place this one takes, if that is still the last. 0 for none. */
  replacing: number;
}

/** Nothing is written if one of the files has been changed elsewhere. If one is refused, others may have been. */
export type Saved =
  { isStale: true } | { refused: Map<string, string> } | { tags: Tags; when: number; unrecorded: string };

/** What each form provides: bytes, and their history. It rejects in words for the designer. */
export interface Store {
  place(): Promise<Place>;
  bots(): Promise<{ folder: string; manifest: string; changed: number }[]>;
  /** It never replaces a bot. Resolves to the folder's name, which has a number if `folder` was taken. */
  add(folder: string, files: Map<string, Bytes>): Promise<string>;
  /** Resolves to where the bot now lies, or to null if it is destroyed. `removeBot` asks first. */
  remove(folder: string): Promise<string | null>;
  /** What differs from `known`. For an open bot, what was changed elsewhere also goes into the history. */
  look(folder: string, known: Tags, isOpen: boolean): Promise<Sight>;
  /** Writes the files, and records a step. */
  save(folder: string, saving: Saving): Promise<Saved>;
  /** Records a step with these changes, and leaves the files as they are. */
  setAside(folder: string, changes: Map<string, Bytes | null>, label: string): Promise<unknown>;
  /** The oldest first. */
  steps(folder: string): Promise<Step[]>;
  contents(folder: string, tags: string[]): Promise<Bytes[]>;
  forget(folder: string, times: number[]): Promise<unknown>;
}

/** Where the bots are kept: a folder on this computer, or the browser. */
export interface Shelf extends Store {
  /** The last changed first. */
  list(): Promise<ShelvedBot[]>;
  /** Text that is not UTF-8 is left as bytes. */
  read(folder: string): Promise<Files>;
  /** As `add`, and it makes a `pack.yaml` if there is none. Hidden files are left out, and so, with a notice, is any that a bot may not have. */
  create(folder: string, files: Files): Promise<string>;
}
