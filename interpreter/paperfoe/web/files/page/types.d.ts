// What the page's modules and their hosts agree on. What they and Python agree on is in messages.d.ts.

import type { Focus } from "./focus.js";
import type { LanguageView, LoadedAddon, Opening, Reply, Request, State } from "./messages.js";
import type { Pointing } from "./pointing.js";
import type { Sheet } from "./sheet.js";
import type { Speech } from "./speech.js";

/** All that a mounted game knows of the world. */
export interface Link {
  /** Rejects with an `Error` whose message is for the player, if no reply can be had. */
  send(request: Request, speech: Speech): Promise<Reply>;
  /** Called once, after mounting. Without it, the game looks once and then only acts. */
  start?(play: Play): void;
  /** What More says of saving, and the other games that it lists. */
  aboutSaves?(act: Act, consult: Act, speech: Speech): Promise<StoredGames & { words: string }>;
  /** Where a player's own add-ons are kept, if they can be. The next request finds what has changed. */
  addons?: AddonStore;
  /** What else the start screen and More offer, by each button's label. */
  offers?(speech: Speech): Record<string, () => unknown>;
  /** Shown over a progress bar until the first reply, if that is slow to come. */
  whileStarting?(speech: Speech): string;
}

export interface PlayOptions {
  /** Shown until the game gives its own. */
  title?: string;
  /** The languages that are known before the first reply. */
  opening?: Opening;
  onTitle?(title: string): void;
  /**
   * The element is the body of a page that holds nothing else and links the style sheets itself.
   * The game then has no shadow root, and may use the page's landmarks, focus and modal dialog.
   */
  isWholePage?: boolean;
  /** The rules are edited beside the game. It has no start screen, starts in the designer's words, and an edit leaves it scrolled as it was. */
  isBeingWritten?: boolean;
}

/** A mounted game, as its host and its link see it. */
export interface Play {
  act: Act;
  /** Catches up with the other side. Resolves to whether there is a game to show. */
  look(): Promise<boolean>;
  /** Shows a remembered state while the first `look` is on its way. A tap on it is sent after that. */
  showMeanwhile(state: State): void;
  /** The language of the player's last visit, for what is shown until the first reply. */
  speakMeanwhile(language: LanguageView): void;
  /** Retells the game in the language with this code, if that is on offer. */
  speak(code: string): void;
  /** A later notice of this name takes its place. */
  setNotice(name: string, notice: ((speech: Speech) => Notice) | null): void;
  /** Asks the player how a new game is to start. */
  offerNewGame(): void;
  unmount(): void;
  /** Aborted by `unmount`. */
  signal: AbortSignal;
}

/** Does something for the player, and resolves once the reply has been shown. It never rejects. */
export type Act = (request: Request) => Promise<Reply>;

/** What the parts of one mounted game share. */
export interface Context {
  act: Act;
  /** Asks something that changes nothing. The reply is not shown. */
  consult: Act;
  /** The state that is on the screen. */
  shown(): State | null;
  speech: Speech;
  speak(code: string): void;
  sheet: Sheet;
  focus: Focus;
  pointing: Pointing;
  /** Opens an event's form in the dock, with these of its values filled in. */
  tell(event: string, given: Record<string, string>): unknown;
  /** Call this when a control is about to appear, vanish or move. */
  pause(): void;
  /** Says why the control in use gave no answer. */
  refuse(words: string[]): void;
  /** Whether what the pack hides is shown, as a designer may want. Call `redraw` after changing it. */
  viewing: { bookkeeping: boolean; redraw(): void };
}

export interface Notice {
  words: string;
  /** What each does, by its label. */
  buttons: Record<string, () => unknown>;
}

export interface AddonStore {
  list(): Promise<LoadedAddon[]>;
  /** It takes the place of any of its name. */
  keep(addon: LoadedAddon): Promise<unknown>;
  remove(name: string): Promise<unknown>;
}

/** How far a game got. A save that is damaged has no `turn`. */
export interface Progress {
  turn?: number;
  result?: string | null;
}

export interface StoredGame extends Progress {
  /** Its text, if the page has that. */
  save?: string;
  /** When it was put aside or last played, if that is known. */
  when?: number;
  /** The bot and the address that stored it, if they are not this one. */
  from?: string;
  resume(): Promise<unknown>;
  remove?(): Promise<unknown>;
}

export interface StoredGames {
  earlier: StoredGame[];
  elsewhere: StoredGame[];
}

export type Child = Node | string | false | null | undefined | Child[];

/** A function listens for the event that is named after `on`. */
export type Attributes = Record<string, string | number | boolean | null | undefined | EventListener>;
