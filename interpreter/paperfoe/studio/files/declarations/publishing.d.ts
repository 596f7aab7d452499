// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { Trouble } from "./messages.js";

declare module "../types.js" {
interface Requests {
/** Both are the text of a `pack.yaml`. */
  "publishing.details": { given: { manifest: string; published: string | null }; result: Details };
/** A host that is one of the designer's own bots goes along, as nobody else has it. */
  "publishing.link": { given: Record<string, never>; result: Link };
/** `saved` has, in base64, each text that is saved with other line ends or in another encoding. */
  "publishing.pack_zip": { given: { saved: Record<string, string> }; result: Download };
/** Only the local form has Typst. */
  "publishing.pdf": { given: { printing: Printing }; result: Printed };
  "publishing.preview": { given: { printing: Printing }; result: Preview };
  "publishing.print_choices": { given: Record<string, never>; result: PrintChoices };
  "publishing.readiness": { given: Record<string, never>; result: Readiness };
/** In a browser, the page gives the files of its own Pyodide, in base64. */
  "publishing.site_zip": { given: { pyodide: string[] | null }; result: Download };
/** The rows of its QR code, with a 1 for each dark square. */
  "publishing.square_code": { given: { address: string }; result: string[] };
  "publishing.web_page": { given: { printing: Printing }; result: Printed };
  "publishing.with_detail": { given: { manifest: string; key: "title" | "description" | "version" | "authors" | "license" | "name"; value: string }; result: string };
}
}

/** `authors` has commas between them. `published` is the version that was last published. */
export interface Details {
  title: string;
  description: string;
  version: string;
  authors: string;
  license: string;
  name: string;
  next_version: string;
  published: string | null;
}

/** `text` is null if it would be over the `longest`. With `obstacles`, it opens only in the studio. */
export interface Link {
  text: string | null;
  length: number;
  longest: number;
  obstacles: Trouble[];
}

export interface Download {
  name: string;
  base64: string;
}

/** `rules` is "designed" for the aid, if there is one. `options` has what is chosen or typed, by key. */
export interface Printing {
  language: string;
  paper: "a4" | "letter";
  rules: "designed" | "full" | "short";
  parts: "both" | "rules" | "cards";
  options: Record<string, string>;
}

export interface Printed {
  file: Download;
  warnings: Trouble[];
}

export interface Preview {
  html: string;
  cards: number;
  is_two_sided: boolean;
  warnings: Trouble[];
}

export interface PrintChoices {
  has_aid: boolean;
  has_cards: boolean;
  languages: Record<string, string>;
  options: PrintOption[];
}

/** `values` has each value's label, by what `Printing` takes. If there are none, it is typed. */
export interface PrintOption {
  key: string;
  label: string;
  values: Record<string, string>;
}

/** It is ready if there are no `obstacles`. `examples` is how many have passed. */
export interface Readiness {
  obstacles: Trouble[];
  warnings: Trouble[];
  examples: number;
}
