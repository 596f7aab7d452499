// The page's side of the service worker, which keeps the site offline and fetches its new editions.

/** Milliseconds until an edition that came incomplete is fetched again. It doubles each time. */
const FIRST_RETRY = 30_000;
const LAST_RETRY = 3_600_000;

/**
 * Browsers allow this only over https, or on this computer. Play goes on without it.
 * @param {() => void} announce Called when a reload would bring a newer edition.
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
