// Written by tests/studio/declarations.py from Python's types. Change those, not this.

export {};

declare module "../types.js" {
interface Requests {
  "grids.find": { given: { path: string; line: number }; result: GridView };
  "grids.insight": { given: { setting: Setting; line: number; cells: string[][] }; result: Insight };
/** The grid that began at that line with those cells, as it is now. */
  "grids.read": { given: { setting: Setting; line: number; cells: string[][] }; result: GridView };
/** Refused unless the grid still has those cells. */
  "grids.write": { given: { setting: Setting; line: number; cells: string[][]; draft: Draft }; result: Written };
}
}

/** `text` is the whole file that it was read from. A header that comes from elsewhere has no place. */
export interface GridView {
  setting: Setting;
  text: string;
  line: number;
  cells: string[][];
  tests: number;
  places: (RowPlace | null)[];
}

/**
 * What the rest of the pack says of a grid. With it, the grid is read from its own file alone.
 *
 * `name` is that of its table, deck or type. `under` is the key of a facts file under which it stands.
 * `headings` come from elsewhere and cannot be changed, and `tests` of them are left of the `||`.
 * The fields in `texts` hold words, and those in `lists` several values.
 */
export interface Setting {
  path: string;
  kind: "table" | "matrix" | "labels" | "cards" | "pieces";
  form: "bars" | "sheet" | "blocks" | "listing";
  name: string;
  under: string;
  headings: string[];
  tests: number;
  texts: string[];
  lists: string[];
  gives_text: boolean;
}

/** `cells` has the line and column at which each begins, if it is written. `comment` stands above it. */
export interface RowPlace {
  line: number;
  end_line: number;
  cells: (number[] | null)[];
  comment: string;
  has_rules: boolean;
}

/** What the cells and the heading of each column may hold, and any chances. */
export interface Insight {
  cells: string[][];
  headings: string[][];
  chance_heading: string;
  row_chances: string[];
  column_chances: string[];
}

/**
 * A grid as it should become. `rows` and `columns` say which each was before, or null for a new one.
 *
 * `pasted` has the row and column of each cell that came from another program, and so is only words.
 */
export interface Draft {
  cells: string[][];
  rows: (number | null)[];
  columns: (number | null)[];
  tests: number;
  pasted: number[][];
}

export interface Written {
  grid: GridView;
  respellings: ("line breaks" | "braces" | "quotes" | "dashes" | "text column")[];
}
