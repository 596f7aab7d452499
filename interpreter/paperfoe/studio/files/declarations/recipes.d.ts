// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { Markup } from "play/messages.js";

declare module "../types.js" {
interface Requests {
  "recipes.contents": { given: Record<string, never>; result: RecipeGroup[] };
/** As it would stand at the end of that file. */
  "recipes.recipe": { given: { address: string; path: string }; result: Recipe };
}
}

export interface RecipeGroup {
  title: string;
  recipes: RecipeName[];
}

export interface RecipeName {
  address: string;
  title: string;
}

/** `rules` is null if it takes more than one file. `errors` is null while the bot has its own. */
export interface Recipe {
  about: (Markup | string)[];
  rules: string | null;
  renamed: Record<string, string>;
  errors: string[] | null;
  left_out: string[];
}
