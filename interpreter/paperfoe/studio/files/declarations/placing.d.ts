// Written by tests/studio/declarations.py from Python's types. Change those, not this.

import type { BoardView } from "play/messages.js";

declare module "../types.js" {
interface Requests {
/** The new text of each file that changes. */
  "placing.place": { given: { scenario: string | null; places: Record<string, number[]> }; result: Record<string, string> };
/** If it `may_pick`, and the pack alone has nothing to move, it takes the first scenario that has. */
  "placing.plan": { given: { scenario: string | null; may_pick: boolean }; result: Plan };
}
}

/** `stuck` says why a piece cannot be moved, by its id. `additions` are what a first move would add. */
export interface Plan {
  board: BoardView;
  scenario: string | null;
  scenarios: string[];
  stuck: Record<string, string>;
  additions: string[];
}
