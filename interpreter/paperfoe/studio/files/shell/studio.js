// The whole page. What follows `#` in its address says whether it shows the start screen or a bot.

import { element, fill } from "play/dom.js";
import { Project } from "../keeping/project.js";
import { complain } from "./dialogs.js";
import { Lane } from "./lane.js";
import { Signals } from "./signals.js";
import { mountWorkbench } from "./workbench.js";

/** @import { Form, Lanes } from "../types.js" */

/** @param {Form} form */
export function startStudio(form) {
  const screen = element("div", { id: "screen" });
  document.getElementById("starting")?.replaceWith(screen);
  const lane = () => new Lane(form.connect);
  /** @type {Lanes} */
  const lanes = { typing: lane(), playing: lane(), working: lane() };
  let showing = new AbortController();

  async function follow() {
    showing.abort();
    showing = new AbortController();
    const closed = showing.signal;
    const folder = new URLSearchParams(location.hash.slice(1)).get("bot");
    const project = folder === null ? null : await Project.open(form.shelf, folder, closed, lanes.typing);
    if (closed.aborted) return;
    for (const each of Object.values(lanes)) each.project = project;
    if (project) return mountWorkbench(screen, { form, project, lanes, signals: new Signals(), closed });
    const bots = await form.shelf.list();
    fill(
      screen,
      bots.map(({ folder }) => element("a", { href: `#bot=${folder}` }, folder)),
    );
  }

  addEventListener("hashchange", () => follow().catch(complain));
  addEventListener("pagehide", () => {
    for (const each of Object.values(lanes)) each.close();
  });
  follow().catch(complain);
}
