// Somebody else's page, with a game in each of two panes.

import { serverLink } from "./link.js";
import { mountPlay } from "./play.js";

/** @param {string} pane */
function mount(pane) {
  const element = document.getElementById(pane);
  return element && mountPlay(element, serverLink(`${pane}/talk`));
}

Object.assign(window, { mount, games: { left: mount("left"), right: mount("right") } });
