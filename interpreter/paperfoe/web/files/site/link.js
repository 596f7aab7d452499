// The page's link to the Python in its worker, and to what the browser stores.

import { guardGames, riskOfClearing } from "./clearing.js";
import { byId, element, fill } from "./dom.js";
import { keepOffline } from "./editions.js";
import { listGames, offerFoundGame } from "./finding.js";
import { setNotice } from "./notices.js";

const worker = new Worker("worker.js", { type: "module" });
const waiting = [];
let failure = null;
let isStored = true;
let isOutdated = false;
let isGuarded = false;

worker.onmessage = ({ data }) => {
  const { resolve, reject } = waiting.shift();
  isStored = data.isStored;
  if (isOutdated) announceEdition();
  const outcome = isStored ? "Your game is kept." : "This browser has not stored your latest moves.";
  if (data.error) reject(new Error(`${data.error}\nReload to try again. ${outcome}`));
  else resolve(data.reply);
};

worker.onerror = () => {
  failure = new Error("The bot could not start. Check your connection and reload, or try a newer browser.");
  for (const { reject } of waiting.splice(0)) reject(failure);
};

export function start({ look, act }) {
  const words = "The bot is getting ready. The first visit fetches Python, and takes longest.";
  fill(
    byId("feed"),
    element("p", { class: "loading" }, words, element("progress", { "aria-label": "Loading" })),
  );
  look()
    .then((isReady) => isReady && offerFoundGame(act))
    .catch(console.warn);
  // Another tab may have played on.
  document.addEventListener("visibilitychange", () => document.hidden || look());
  keepOffline(announceEdition);
}

export function send(message) {
  if (failure) return Promise.reject(failure);
  if (message.do !== "look" && !isGuarded) {
    isGuarded = true;
    guardGames().catch(console.warn);
  }
  worker.postMessage(message);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

/** @param {import("./finding.js").Act} act */
export async function aboutSaves(act) {
  const saving = isStored
    ? "The game is saved in this browser after every answer."
    : "This browser will not store the game.";
  const offline = navigator.serviceWorker?.controller
    ? "This app is ready to play offline."
    : "This app is not stored for offline play.";
  const exporting = "Export it to keep a copy, or to play it elsewhere.";
  const words = [saving, exporting, await riskOfClearing(), offline].filter(Boolean).join(" ");
  return { words, ...(await listGames(act).catch(() => ({ earlier: [], elsewhere: [] }))) };
}

function announceEdition() {
  isOutdated = true;
  const outcome = isStored ? "Your game is kept." : "Export your game first, under More.";
  setNotice("edition", {
    words: `There is a new edition of this bot. ${outcome}`,
    buttons: { Reload: () => location.reload() },
  });
}
