// What the game and a case both say of the rules that they are played by.

export const NO_RULES = "The bot cannot play until its text is mended. See what is listed under Problems.";
export const EARLIER_RULES = "Still playing your last working rules.";
