// Written by tests/studio/declarations.py from Python's types. Change those, not this.

export {};

declare module "../types.js" {
interface Requests {
/** `saved` is the base64 of a file that is not plain UTF-8. Null if it is not text. */
  "keeping.text_of": { given: { saved: string }; result: string | null };
}
}
