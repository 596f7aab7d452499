// The Try panel. It shows the game, or for a while a case.

import { fill } from "play/dom.js";
import { onFollowed } from "play/origins.js";
import { CaseView } from "./case.js";
import { GameView } from "./game.js";
import { Pointer } from "./pointer.js";

/**
 * @param {HTMLElement} parent
 * @param {import("../types.js").Studio} studio
 */
export function mountTry(parent, studio) {
  const pointer = new Pointer(studio);
  const game = new GameView(studio, pointer);
  const aCase = new CaseView(studio, pointer, () => game.show());
  fill(parent, game.element, aCase.element);
  onFollowed(parent, (origin) => pointer.open(origin));
  studio.signals.on(
    "case",
    (wanted) => {
      game.element.hidden = true;
      aCase.show(wanted);
    },
    studio.closed,
  );
}
