// The page's side of the service worker, which keeps the site offline and fetches its new editions.

import { SETTINGS } from "./settings.js";

/** Milliseconds until an edition that came incomplete is fetched again. It doubles each time. */
const FIRST_RETRY = 30_000;
const LAST_RETRY = 3_600_000;

/**
 * Browsers allow this only over https, or on this computer. Play goes on without it.
 * @param {() => void} announce Called when a newer edition is ready. If editions wait, `takeEdition` brings it.
 */
export function keepOffline(announce) {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  let mayBeOld = Boolean(serviceWorker.controller);
  let wait = FIRST_RETRY;
  /** @type {number | undefined} */
  let retry;

  /** @param {ServiceWorker | null} worker */
  const watch = (worker) => {
    if (!worker) return;
    worker.onstatechange = () => {
      worker.onstatechange = null;
      if (worker.state === "installed" && SETTINGS.waits && serviceWorker.controller) announce();
      if (worker.state !== "redundant") return;
      // This very page may have come from the half-finished upload.
      mayBeOld = true;
      clearTimeout(retry);
      retry = setTimeout(check, wait);
      wait = Math.min(2 * wait, LAST_RETRY);
    };
  };

  const fetchEdition = async () => {
    const registration = await serviceWorker.register("offline.js");
    registration.onupdatefound = () => watch(registration.installing);
    if (registration.waiting && SETTINGS.waits) announce();
    if (registration.installing) watch(registration.installing);
    else await registration.update();
  };
  const check = () => fetchEdition().catch(console.warn);

  serviceWorker.oncontrollerchange = () => {
    if (mayBeOld) announce();
    mayBeOld = true;
  };
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  check();
}

/** Reloads the page in the newest edition. Resolves to false if that must wait for another tab to close. */
export async function takeEdition() {
  const { serviceWorker } = navigator;
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  if (waiting) {
    const changed = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
    const { port1, port2 } = new MessageChannel();
    waiting.postMessage("take over", [port2]);
    if (!(await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))))) return false;
    await changed;
  }
  location.reload();
  return true;
}
