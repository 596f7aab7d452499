import type { Case, Spot } from "../declarations/messages.js";

declare module "../types.js" {
  interface Happenings {
    /** The rules and rows that acted in the turn or case on show. Each starts on the line to be lit. */
    fired: Spot[];
    /** Where that turn or case waits for an answer, or went wrong, and at a gap the rules that did not hold. */
    stopped: { asking: Spot[]; failed: Spot | null; passed: Spot[] };
    /** Play this in place of the game. */
    case: Case;
  }
}
