// Keeps the studio for use offline, and offers its new editions.

import { keepOffline, takeEdition } from "../editions.js";
import { complain, notify } from "../shell/dialogs.js";

/** Milliseconds after which a first visit stores the studio, even if Python has not started. */
const LONGEST_WAIT = 20_000;

/** @param {Promise<void>} started Storing fetches and checks every file, which would slow a first start. */
export async function keepStudio(started) {
  if (!navigator.serviceWorker?.controller)
    await Promise.race([started, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
  let isOffered = false;
  keepOffline(() => {
    if (!isOffered) offer("There is a new edition of the studio.");
    isOffered = true;
  });
}

/** @param {string} words */
function offer(words) {
  const take = async () =>
    (await takeEdition()) || offer("Close the studio's other tabs first, then reload.");
  notify(words, { buttons: { Reload: () => take().catch(complain) } });
}
