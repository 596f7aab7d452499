// Written by tests/web/declarations.py from Python's two `messages.py`. Change those, not this.

export type Request = Envelope & (Answer | FillIn | Change | FormWanted | Event | Correct | Forget | Choose | Options | Command | Query | NewGame | Import | ResultWanted | ListEarlier | Resume | CheckAddon);

/** `words` are as a player would type them. A program may give a plain value instead. */
export interface Answer {
  do: "answer";
  words: unknown;
}

/** Answers a question that has `fields`, with the words for each by its name. */
export interface FillIn {
  do: "fill_in";
  values: Record<string, unknown>;
}

/** Gives other `words` for the answer at this `spot` of the log. */
export interface Change {
  do: "change";
  spot: number[];
  words: unknown;
}

/** Changes nothing. It asks for the `form` of an `event` with these `values` so far, or of a `spot`. */
export interface FormWanted {
  do: "form";
  event?: string;
  values?: Record<string, unknown>;
  spot?: number[];
}

/** Its arguments are its form's `values`, or `words` in order. Any that those leave out are asked for. */
export interface Event {
  do: "event";
  name: string;
  words?: unknown[];
  values?: Record<string, unknown>;
}

/** It is `quiet` if the player sees the change, and needs no note of it. */
export interface Correct {
  do: "set";
  name: string;
  words: unknown;
  quiet?: boolean;
}

export interface Forget {
  do: "forget";
  name: string;
}

/** On the set-up screen. `values` has the words for some options. `start` then begins the game. */
export interface Choose {
  do: "choose" | "start";
  values?: Record<string, unknown>;
}

/** Who rolls and draws. For the pack's own options, see `Choose`. */
export interface Options {
  do: "options";
  own_dice?: boolean;
  own_cards?: boolean;
}

export interface Command {
  do: "turn" | "first" | "cancel" | "undo" | "undo_turn" | "redo";
}

/**
 * The line of the rules that something comes from. Only a designer's session tells it.
 *
 * `pack` is null in the designer's own pack.
 */
export interface Origin {
  pack: string | null;
  path: string;
  line: number;
}

/**
 * `marked` is the guilty line in three parts, of which the middle one is to be marked.
 *
 * In `message` and `hint`, as in notes, backticks stand round the designer's or player's own words.
 */
export interface ProblemView {
  code: string;
  severity: "error" | "warning" | "note";
  file: string | null;
  line: number | null;
  column: number | null;
  message: string;
  hint?: string;
  example?: unknown;
  marked?: string[];
  origin?: Origin | null;
}

/** `held` is false for a rule that was passed over. Each kind has further keys of its own. */
export interface ReasonView {
  kind: string;
  text: string;
  file?: string;
  line?: number;
  held?: boolean;
  origin?: Origin | null;
  inside: ReasonView[];
}

/** `key` finds it among the view's `pictures`. */
export interface PictureView {
  key: string;
  words: string;
}

/** `labels` has the words for those of its `fields` that have a label, and `parts` those with icons. */
export interface CardView {
  name: string;
  fields: Record<string, string>;
  labels?: Record<string, string>;
  parts?: Record<string, (string | PictureView)[]>;
  art?: PictureView;
  art_field?: string;
}

export interface Exchange {
  question: string;
  answer: string;
}

/**
 * An answer of the latest turn has its `text` in two parts too, unless the rules have changed since.
 *
 * An order of the latest turn has its plain `reasons`, any `actor` with its `picture`, the `names` of its
 * pieces, its `points`, and its text in `parts` if that has icons. In the log, an answer, roll or draw that
 * can be changed has its `spot`.
 */
export interface LineView {
  kind: "heading" | "order" | "roll" | "cards" | "answer" | "correction";
  text: string;
  why?: ReasonView[];
  cards?: CardView[];
  exchange?: Exchange;
  reasons?: string[];
  actor?: string;
  picture?: PictureView;
  parts?: (string | PictureView)[];
  names?: string[];
  points?: number[][];
  spot?: number[];
  origin?: Origin | null;
  reason_origins?: (Origin | null)[];
}

export interface TurnView {
  heading: string;
  lines: LineView[];
}

/**
 * How a value is asked for. `legal` says in words what will do.
 *
 * `many` is for a list, `open` allows names besides the `options`, and `count` is of dice or cards.
 */
export interface Control {
  control: "yes_no" | "choice" | "cards" | "number" | "dice" | "point" | "text" | "wait";
  legal: string;
  low: number | null;
  high: number | null;
  count: number | null;
  options: string[];
  many: boolean;
  open: boolean;
  optional: boolean;
  whole: boolean;
}

/**
 * What a control starts from: the last answer or the present value. An empty list `is_none` too.
 *
 * A `point` has the words for its x and its y.
 */
export interface Usual {
  words: string;
  is_none: boolean;
  point?: string[];
}

/** The designer's line of help, which may be empty, and the lines for those `options` that have one. */
export interface Help {
  about: string;
  meanings: Record<string, string>;
}

/**
 * One of several values that are given together. `usual` is what it holds.
 *
 * One that `can_wait` may be left empty, and is then asked for when the rules need it.
 */
export interface FormField {
  control: "yes_no" | "choice" | "cards" | "number" | "dice" | "point" | "text" | "wait";
  legal: string;
  low: number | null;
  high: number | null;
  count: number | null;
  options: string[];
  many: boolean;
  open: boolean;
  optional: boolean;
  whole: boolean;
  about: string;
  meanings: Record<string, string>;
  name: string;
  text: string;
  usual: Usual | null;
  can_wait: boolean;
}

/** `also` has the other words that may be typed for its `options`. With `fields`, it is a form. */
export interface Asking {
  control: "yes_no" | "choice" | "cards" | "number" | "dice" | "point" | "text" | "wait";
  legal: string;
  low: number | null;
  high: number | null;
  count: number | null;
  options: string[];
  many: boolean;
  open: boolean;
  optional: boolean;
  whole: boolean;
  about: string;
  meanings: Record<string, string>;
  kind: "fact" | "ask" | "tie" | "card" | "argument" | "roll" | "draw" | "wait";
  key: string;
  text: string;
  also: string[];
  fields: FormField[];
  default: string | null;
  usual: Usual | null;
}

/** `parts` is its text, if that has icons. */
export interface QuestionView {
  control: "yes_no" | "choice" | "cards" | "number" | "dice" | "point" | "text" | "wait";
  legal: string;
  low: number | null;
  high: number | null;
  count: number | null;
  options: string[];
  many: boolean;
  open: boolean;
  optional: boolean;
  whole: boolean;
  about: string;
  meanings: Record<string, string>;
  kind: "fact" | "ask" | "tie" | "card" | "argument" | "roll" | "draw" | "wait";
  key: string;
  text: string;
  also: string[];
  fields: FormField[];
  default: string | null;
  usual: Usual | null;
  parts: (string | PictureView)[];
  reasons: string[];
  why: ReasonView[];
  origin?: Origin | null;
  reason_origins?: (Origin | null)[];
}

/** Why a turn could not go on, and what to do, for a player. `problems` are for the designer. */
export interface Mishap {
  words: string;
  advice: string;
}

/**
 * `name` corrects it, and `label` is what the player calls it, without its `piece`.
 *
 * Values with arguments share a `family`, which the player calls `family_label`.
 */
export interface FactView {
  control: "yes_no" | "choice" | "cards" | "number" | "dice" | "point" | "text" | "wait";
  legal: string;
  low: number | null;
  high: number | null;
  count: number | null;
  options: string[];
  many: boolean;
  open: boolean;
  optional: boolean;
  whole: boolean;
  about: string;
  meanings: Record<string, string>;
  name: string;
  label: string;
  family: string | null;
  family_label: string | null;
  kind: "fact" | "name" | "card";
  piece: string | null;
  piece_kind: string | null;
  value: string | null;
  usual: Usual | null;
  each_turn: boolean;
  from_pack: boolean;
}

export interface PileView {
  name: string;
  label: string;
  cards: number;
  discards: number;
}

/** `side` is the first list fact that holds it, or else its type, by its label if it has one. */
export interface PieceView {
  type: string;
  name: string;
  side: string;
  points: Record<string, number[]>;
  last_seen: boolean;
}

/** `parameter_labels` are what the player calls its `parameters`. `refused` says why it cannot be now. */
export interface EventView {
  name: string;
  title: string;
  about: string;
  parameters: string[];
  parameter_labels: string[];
  refused?: string;
}

/** What `labels` has made `hidden`. It is for designers. */
export interface Bookkeeping {
  facts: FactView[];
  piles: PileView[];
  events: EventView[];
}

/** Everything that is shown of a game, but for its seed. It has `options` only while it is `choosing`. */
export interface Showing {
  title: string;
  turn: number;
  heading: string;
  status: "choosing" | "asking" | "failed" | "ready" | "finished";
  lines: LineView[];
  options: FormField[];
  question: QuestionView | null;
  problems: ProblemView[];
  mishap: Mishap | null;
  pictures: Record<string, string>;
  finished: string | null;
  events: EventView[];
  facts: FactView[];
  piles: PileView[];
  hidden: Bookkeeping;
  pieces: PieceView[];
  log: TurnView[];
  misfits: string[];
  can_cancel: boolean;
  can_undo: boolean;
  can_redo: boolean;
  waiting: string[];
  can_put_first: boolean;
  own_dice: boolean;
  own_cards: boolean;
  has_cards: boolean;
}

export interface GameView {
  title: string;
  turn: number;
  heading: string;
  status: "choosing" | "asking" | "failed" | "ready" | "finished";
  lines: LineView[];
  options: FormField[];
  question: QuestionView | null;
  problems: ProblemView[];
  mishap: Mishap | null;
  pictures: Record<string, string>;
  finished: string | null;
  events: EventView[];
  facts: FactView[];
  piles: PileView[];
  hidden: Bookkeeping;
  pieces: PieceView[];
  log: TurnView[];
  misfits: string[];
  can_cancel: boolean;
  can_undo: boolean;
  can_redo: boolean;
  waiting: string[];
  can_put_first: boolean;
  own_dice: boolean;
  own_cards: boolean;
  has_cards: boolean;
  seed: number;
}

/**
 * If it is not `ok`, `problems` say why, and `field` names the part of a form that they are about.
 *
 * Nothing has then changed, except that an event which is refused takes its questions with it.
 * `notes` are for the player to read once. `lines` are what the bot has done since.
 */
export interface Response {
  ok: boolean;
  notes: string[];
  lines: LineView[];
  problems: ProblemView[];
  field?: string;
  form?: FormField[];
}

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export interface Spot {
  at: number[];
  centre: number[];
}

/** One value that the player keeps up. */
export interface Kept {
  name: string;
  field: string;
  label: string;
  known: boolean;
  value: unknown;
  words: string;
}

/** A picture in a pack. */
export interface Image {
  pack: string;
  path: string;
}

/** A space or a figure. Whatever is `None` is not known, or is not shown. */
export interface Thing {
  id: string;
  type: string;
  name: string;
  centre: number[] | null;
  at: number[] | null;
  inside: string | null;
  goes_in: string | null;
  colour: string | null;
  facing: number | null;
  facings: number | null;
  turnings: string[];
  arcs: string[];
  rings: number[];
  picture: Image | null;
  links: string[];
  kept: Kept[];
  moved_by: string | null;
  turned_by: string | null;
}

export interface Link {
  start: string;
  end: string;
  both_ways: boolean;
}

/** The points of one fact or block. */
export interface Marks {
  label: string;
  spots: Spot[];
  changed_by: string | null;
  many: boolean;
}

/** It is `plain` for a no, and for what a space starts as, so that the others stand out. */
export interface Colour {
  key: string;
  label: string;
  plain: boolean;
}

export interface Scene {
  edges: Box | null;
  extent: Box;
  picture: Image | null;
  grid: "hexes" | "squares" | null;
  cells: Spot[];
  spaces: Thing[];
  figures: Thing[];
  unplaced: Thing[];
  links: Link[];
  marks: Marks[];
  colours: Colour[];
  problems: Record<string, unknown>[];
}

/** A figure went along this `path`, or else an `amount` went from one of the `pieces` to the other. */
export interface Move {
  pieces: string[];
  path: number[][];
  amount: string;
}

/** `type` is that of the pieces that it takes, if they are shown. Guards have `refused` some, by id. */
export interface Parameter {
  name: string;
  type: string | null;
  refused: string[];
}

export interface BoardEvent {
  name: string;
  title: string;
  parameters: Parameter[];
}

/**
 * `controls` are for each kept `field`, and `pictures` has an address for each `pack/path`.
 *
 * `events` are those that take a piece that is shown.
 */
export interface BoardView {
  edges: Box | null;
  extent: Box;
  picture: Image | null;
  grid: "hexes" | "squares" | null;
  cells: Spot[];
  spaces: Thing[];
  figures: Thing[];
  unplaced: Thing[];
  links: Link[];
  marks: Marks[];
  colours: Colour[];
  problems: Record<string, unknown>[];
  controls: Record<string, Control>;
  events: BoardEvent[];
  moves: Move[];
  pictures: Record<string, string>;
}

export interface Query {
  do: "look" | "why" | "export" | "about" | "aid";
}

/** With `watch`, it is a demonstration, `demo` unless another is named, and starts at once. */
export interface NewGame {
  do: "new";
  watch?: boolean;
  scenario?: string;
  seed?: string;
  own_dice?: boolean;
  own_cards?: boolean;
}

/**
 * `renamed` is the player's word that a game of another name belongs to this pack.
 *
 * A site opens a game whose add-ons are not all there only with `anyway`.
 */
export interface Import {
  do: "import";
  save: string;
  renamed?: boolean;
  anyway?: boolean;
}

/** Asks how the game in this save ended, in the player's language. */
export interface ResultWanted {
  do: "result";
  save: string;
}

export interface ListEarlier {
  do: "earlier";
}

export interface Resume {
  do: "resume";
  name: string;
}

/** `zip` is the file as base64. */
export interface CheckAddon {
  do: "check_addon";
  file: string;
  zip: string;
}

/**
 * What any request may have besides its body. The reply echoes `id`.
 *
 * `at` and `stamp` are those of the state that the page shows. If the game is no longer `at` that point,
 * the request is refused. If the `stamp` still holds, the reply has no state.
 * It is read and answered in the first of `languages` that is on offer, or else in that of `--language`.
 */
export interface Envelope {
  id?: number | string;
  at?: string;
  stamp?: string;
  languages?: string[];
}

/** `words` are the page's own: their forms by plural category. A meaning and U+0004 may lead. */
export interface LanguageView {
  code: string;
  direction: "ltr" | "rtl";
  words: Record<string, Record<string, string>>;
}

export interface Greeting {
  code: string;
  direction: "ltr" | "rtl";
  words: Record<string, Record<string, string>>;
  title: string;
}

/** What index.html knows before Python has answered. `start` is the code that `--language` gave. */
export interface Opening {
  start: string | null;
  languages: Record<string, string>;
  greetings: Record<string, Greeting>;
}

/**
 * `news` is what happened without the player's doing. `seed` is text, which JavaScript cannot round.
 *
 * `edition` changes with the rules, options or language, and so with the answers to `about` and `aid`.
 * `to_watch` has the scenarios besides `demo` that play the player's side.
 * `languages` has what each that is on offer calls itself, by its code.
 */
export interface State {
  title: string;
  turn: number;
  heading: string;
  status: "choosing" | "asking" | "failed" | "ready" | "finished";
  lines: LineView[];
  options: FormField[];
  question: QuestionView | null;
  problems: ProblemView[];
  mishap: Mishap | null;
  pictures: Record<string, string>;
  finished: string | null;
  events: EventView[];
  facts: FactView[];
  piles: PileView[];
  hidden: Bookkeeping;
  pieces: PieceView[];
  log: TurnView[];
  misfits: string[];
  can_cancel: boolean;
  can_undo: boolean;
  can_redo: boolean;
  waiting: string[];
  can_put_first: boolean;
  own_dice: boolean;
  own_cards: boolean;
  has_cards: boolean;
  at: string;
  stamp: string;
  pack: string;
  news: string[];
  pack_problems: ProblemView[];
  scenarios: string[];
  to_watch: string[];
  scenario_labels: Record<string, string>;
  scenario: string | null;
  has_options: boolean;
  board: BoardView | null;
  seed: string;
  edition: string;
  is_untouched: boolean;
  can_watch: boolean;
  is_watching: boolean;
  language: LanguageView;
  languages: Record<string, string>;
}

export interface Markup {
  tag: string;
  attributes: Record<string, string>;
  children: (Markup | string)[];
}

export interface PackWords {
  title: string;
  description: string;
  how: (Markup | string)[];
}

/** `when` is in milliseconds since 1970. */
export interface EarlierGame {
  name: string;
  when: number;
  turn: number;
  result: string | null;
}

export interface Addon {
  name: string;
  title: string;
  version: string;
  description: string;
}

/** As a site stores it. `zip` is base64. */
export interface LoadedAddon {
  name: string;
  title: string;
  version: string;
  description: string;
  zip: string;
}

/** Each of its `pictures` is a path and a data: URL, which the browser has still to check. */
export interface CheckedAddon {
  name: string;
  title: string;
  version: string;
  description: string;
  pictures: string[][];
  most_pixels: number;
}

/**
 * `why` has the reasons for each order, and `save` answers `export`.
 *
 * `other_pack` is whose game a refused `import` was, and `missing_addons` are those that it needs.
 */
export interface Reply {
  ok: boolean;
  notes: string[];
  lines: LineView[];
  problems: ProblemView[];
  field?: string;
  form?: FormField[];
  id?: number | string;
  state?: State;
  why?: ReasonView[][];
  save?: string;
  result?: string | null;
  other_pack?: string;
  missing_addons?: string[];
  about?: PackWords[];
  aid?: (Markup | string)[];
  earlier?: EarlierGame[];
  addon?: CheckedAddon;
}

/** What a site's Python gives its worker: the reply, the save to store, and any saves to put aside. */
export interface Handled {
  reply: Reply;
  save: string;
  aside: string[];
}

/**
 * What the scripts that start Python and keep a site offline are told.
 *
 * `runtime` has the addresses of Pyodide's files, and then of any others that never change. An edition that
 * `waits` does not replace the one in use until the page asks, or is closed.
 */
export interface EditionSettings {
  edition: string;
  waits: boolean;
  runtime: string[];
}

export interface SiteSettings {
  edition: string;
  waits: boolean;
  runtime: string[];
  pack: string;
  title: string;
}
