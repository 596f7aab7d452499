// editions.py writes these at the top of offline.js.

declare const SETTINGS: import("./messages.js").EditionSettings;
/** The SHA-256 of each file of the edition, by its address. */
declare const HASHES: Record<string, string>;
