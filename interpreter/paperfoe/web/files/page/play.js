// A game as a part of any page: `const play = mountPlay(element, link)`, and later `play.unmount()`.

import { element } from "./dom.js";
import { Screen } from "./screen.js";

/** @import { Link, Play, PlayOptions } from "./types.js" */

const STYLE_SHEETS = ["colours.css", "layout.css", "parts.css", "front.css", "aid.css", "board.css"];

/**
 * The game fills the element, and lays itself out by the element's size.
 * @param {HTMLElement} parent
 * @param {Link} link
 * @param {PlayOptions} options
 * @returns {Play}
 */
export function mountPlay(parent, link, options = {}) {
  const mounted = new AbortController();
  const { signal } = mounted;
  const { frame, styled } = options.isWholePage ? { frame: parent, styled: null } : shadowed(parent, signal);
  const screen = new Screen(frame, link, options, signal);
  const { client, notices } = screen;
  /** @type {Play} */
  const play = {
    act: (request) => client.act(request),
    look: () => client.look(),
    showMeanwhile: (state) => client.showMeanwhile(state),
    speakMeanwhile: (language) => screen.speakMeanwhile(language),
    speak: (code) => screen.speak(code),
    setNotice: (name, notice) => signal.aborted || notices.set(name, notice),
    offerNewGame: () => screen.offerNewGame(),
    unmount: () => mounted.abort(),
    signal,
  };
  // Drawing measures the feed, so it waits for the styles.
  Promise.resolve(styled).then(() => {
    if (signal.aborted) return;
    if (link.start) link.start(play);
    else play.look();
  });
  return play;
}

/**
 * Behind a shadow root, ids and styles are this game's own.
 * @param {HTMLElement} parent
 * @param {AbortSignal} signal
 */
function shadowed(parent, signal) {
  const host = parent.appendChild(document.createElement("paperfoe-play"));
  const root = host.attachShadow({ mode: "open" });
  const loading = STYLE_SHEETS.map((name) => {
    const href = new URL(name, import.meta.url).href;
    return new Promise((settle) => {
      root.append(element("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
    });
  });
  const frame = root.appendChild(element("div", { hidden: true }));
  signal.addEventListener("abort", () => host.remove());
  return { frame, styled: Promise.all(loading).then(() => frame.removeAttribute("hidden")) };
}
