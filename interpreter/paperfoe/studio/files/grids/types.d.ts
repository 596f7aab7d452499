import type { Whereabouts } from "../types.js";

/** A row or column keeps its id when it moves, and a row that has not changed is the same object. */
export interface Row {
  id: number;
  cells: readonly string[];
  /** The ids of the columns whose cells came from another program, and have not been written yet. */
  pasted?: readonly number[];
}

/** A grid as the designer has it. It is never changed in place. The first row is the header. */
export interface Sheet {
  rows: readonly Row[];
  columns: readonly number[];
  /** How many of a table's columns are tests. */
  tests: number;
}

/** A row and a column. */
export type At = readonly [number, number];

/** Typing goes to the cell `at`. The range reaches from there `to` another. */
export interface Selection {
  at: At;
  to: At;
}

/** The last row and column are included. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export interface Copied {
  cells: string[][];
  /** Whether they are from one of our grids, and so mean what they would if typed. */
  isOwn: boolean;
}

declare module "../types.js" {
  interface Happenings {
    /** Show the table on this line as a grid. */
    grid: Whereabouts;
    /** Show the board, for placing its spaces. */
    placing: null;
  }
}
