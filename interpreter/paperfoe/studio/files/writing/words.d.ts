// The language's words. studio/page.py writes the module itself, from syntax/words.py.

/** Each spelling that is never a name, with its keyword. */
export const ALWAYS_KEYWORD: Record<string, string>;
export const KEYWORDS: string[];
export const DECLARING: string[];
export const LINE_WORDS: string[];
