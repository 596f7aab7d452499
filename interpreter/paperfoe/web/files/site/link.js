// The page's link to the Python in its worker, and to the service worker that keeps it offline.

import { byId, element, fill } from "./dom.js";
import { stored } from "./store.js";

const worker = new Worker("worker.js", { type: "module" });
const waiting = [];
let failure = null;

worker.onmessage = ({ data }) => {
  const { resolve, reject } = waiting.shift();
  if (data.error) reject(new Error(data.error));
  else resolve(data.reply);
};

worker.onerror = () => {
  failure = new Error("The bot could not start. Check your connection and reload, or try a newer browser.");
  for (const { reject } of waiting.splice(0)) reject(failure);
};

export function start({ look, tell }) {
  const words = "The bot is getting ready. The first visit fetches Python, and takes longest.";
  fill(
    byId("feed"),
    element("p", { class: "loading" }, words, element("progress", { "aria-label": "Loading" })),
  );
  look();
  // Another tab may have played on.
  document.addEventListener("visibilitychange", () => document.hidden || look());
  keepOffline(tell);
}

export function send(message) {
  if (failure) return Promise.reject(failure);
  worker.postMessage(message);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

export async function aboutSaves() {
  const offline = navigator.serviceWorker?.controller
    ? "This app is ready to play offline."
    : "This app is not stored for offline play.";
  const words = `The game is saved in this browser after every answer. Export it to keep a copy, or to play it elsewhere. ${offline}`;
  return { words, earlier: (await stored("earlier").catch(() => null)) ?? [] };
}

/** Browsers allow this only over https, or on this computer. Play goes on without it. */
function keepOffline(tell) {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  let edition = serviceWorker.controller;
  serviceWorker.oncontrollerchange = () => {
    if (edition) tell(["There is a new edition of this bot. Reload to use it; your game is kept."]);
    edition = serviceWorker.controller;
  };
  serviceWorker.register("offline.js").catch(console.warn);
}
