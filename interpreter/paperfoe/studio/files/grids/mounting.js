// The place of the text, while it shows a grid or the board instead.

import { button, element, fill } from "play/dom.js";
import { complain, notify } from "../shell/dialogs.js";
import { failure } from "../shell/work.js";
import { heedDrops } from "./adding.js";
import { showGrid } from "./grid.js";
import { finishPending } from "./pending.js";
import { showBoard } from "./placing.js";

/** @import { Child, Studio, Whereabouts } from "../types.js" */

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountGrids(parent, studio) {
  const { signals, project, lanes, closed } = studio;
  let showing = new AbortController();
  /** @type {((where: Whereabouts) => boolean) | null} */
  let goTo = null;

  function hide() {
    showing.abort();
    [parent.hidden, goTo] = [true, null];
    fill(parent);
  }

  /** @type {(where: Whereabouts, why?: string) => void} */
  function leave(where, why) {
    hide();
    if (why) notify(why);
    signals.tell("open", where);
  }

  /** @type {(from: Whereabouts, show: (shut: AbortSignal) => Promise<void>) => Promise<void>} */
  async function open(from, show) {
    hide();
    showing = new AbortController();
    const shut = AbortSignal.any([showing.signal, closed]);
    /** @type {(title: string, inside: Child) => void} */
    const say = (title, inside) => {
      const back = button("Back to the text", () => leave(from));
      fill(
        parent,
        element("div", { class: "top keys" }, element("h2", {}, title), back),
        element("div", { class: "padded" }, inside),
      );
      back.focus();
    };
    parent.hidden = false;
    say("Opening…", element("progress", { "aria-label": "Opening" }));
    await show(shut).catch((error) => shut.aborted || say("That cannot be opened", failure(studio, error)));
  }

  /** @type {(where: Whereabouts) => Promise<void>} */
  const openGrid = (where) =>
    open(where, async (shut) => {
      const { files } = project;
      const view = await lanes.typing.ask("grids.find", { path: where.path, line: where.line ?? 1 });
      if (shut.aborted) return;
      if (files !== project.files) return openGrid(where);
      goTo = showGrid(parent, studio, view, leave, shut);
    });

  function openBoard() {
    const from = signals.last.opened ?? { path: "pack.yaml" };
    open(from, (shut) => showBoard(parent, studio, () => leave(from), shut));
  }

  signals.on("grid", openGrid, closed);
  signals.on("placing", openBoard, closed);
  signals.on("opened", (where) => goTo?.(where) || hide(), closed);
  heedDrops(studio);
  finishPending(studio).catch(complain);
}
