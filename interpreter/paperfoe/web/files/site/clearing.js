// A browser may clear what a site has stored. It is asked not to, and the player is told what is left to do.
// WebKit's rules are at webkit.org/tracking-prevention.

import { isWebKit } from "./platform.js";
import { store, stored } from "./store.js";

/** @import { Speech } from "./speech.js" */

const isInstalled =
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);
const needsWarning = isWebKit && !isInstalled;

/** @param {Speech} speech */
const warning = ({ tr }) =>
  top === self
    ? tr(
        "Safari and iPhone browsers may clear your games after a week without play. To keep one, export it under More. Or use Share, Add to Home Screen, and import it in that app, which is spared.",
      )
    : tr(
        "Safari and iPhone browsers may clear the games of a bot inside another site's page, even when you quit. To keep one, export it under More.",
      );

/**
 * For when there is first something to lose: Firefox puts the request to the player.
 * @param {import("./types.js").Play} play
 */
export async function guardGames({ setNotice }) {
  navigator.storage?.persist?.().catch(console.warn);
  if (!needsWarning || (await stored("warned"))) return;
  const dismiss = async () => {
    await store({ warned: true }).catch(console.warn);
    setNotice("clearing", null);
  };
  setNotice("clearing", (speech) => ({
    words: warning(speech),
    buttons: { [speech.tr("Got it")]: dismiss },
  }));
}

/** @param {Speech} speech */
export async function riskOfClearing(speech) {
  if (needsWarning) return warning(speech);
  const isPromised = await navigator.storage?.persisted?.().catch(() => false);
  return isPromised ? "" : speech.tr("This browser may clear its games if it runs short of space.");
}
