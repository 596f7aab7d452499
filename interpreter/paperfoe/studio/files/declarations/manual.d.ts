// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { Markup } from "play/messages.js";

declare module "../types.js" {
interface Requests {
/** As the README groups the pages, but with a designer's first. */
  "manual.contents": { given: Record<string, never>; result: Chapter[] };
  "manual.page": { given: { name: string }; result: ManualPage };
  "manual.search": { given: { words: string }; result: Found[] };
}
}

export interface Chapter {
  title: string;
  pages: Entry[];
}

export interface Entry {
  address: string;
  title: string;
}

/** It has one of the `headings` for each in its `markup`. */
export interface ManualPage {
  headings: Entry[];
  markup: (Markup | string)[];
}

export interface Found {
  address: string;
  title: string;
  page: string;
  excerpt: string;
}
