// The whole page. What follows `#` in its address says which screen it shows.

import { element } from "play/dom.js";
import { Project } from "../keeping/project.js";
import { Gone } from "../keeping/shelf.js";
import { openLink, playLink } from "../publishing/routes.js";
import { addressOf } from "../starting/beginning.js";
import { showReading } from "../starting/reading.js";
import { showStart } from "../starting/screen.js";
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
    const route = new URLSearchParams(location.hash.slice(1));
    const [folder, toPlay, toOpen, page] = ["bot", "play", "open", "manual"].map((name) => route.get(name));
    const project = folder === null ? null : await Project.open(form.shelf, folder, closed, lanes.typing);
    if (closed.aborted) return;
    for (const each of Object.values(lanes)) each.project = project;
    if (project) return mountWorkbench(screen, { form, project, lanes, signals: new Signals(), closed });
    if (toPlay !== null) return playLink(screen, lanes, toPlay, closed);
    if (toOpen !== null) return openLink(screen, form, lanes, toOpen, closed);
    if (page !== null) return showReading(screen, lanes.typing, page);
    const { only } = await form.shelf.place();
    if (only) return location.replace(addressOf(only));
    await showStart(screen, { form, lanes }, closed);
  }

  /** An old bookmark may name a bot that has gone. @param {unknown} error */
  function lose(error) {
    complain(error);
    if (error instanceof Gone) location.replace("#");
  }

  addEventListener("hashchange", () => follow().catch(lose));
  addEventListener("pagehide", () => {
    for (const each of Object.values(lanes)) each.close();
  });
  follow().catch(lose);
}
