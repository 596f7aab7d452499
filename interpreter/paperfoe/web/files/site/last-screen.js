// What the page last showed, so that a player who comes back need not wait for Python to see their game.

import { SETTINGS } from "./settings.js";
import { store, stored } from "./store.js";

/** @import { State } from "./messages.js" */

/**
 * @param {State} state
 * @param {string} save The game that it shows.
 * @param {number} addons The count of changes to the add-ons.
 */
export const keepScreen = (state, save, addons) =>
  store({ screen: { state: { ...state, news: [] }, save, addons, edition: SETTINGS.edition } });

/** Whatever it showed. One that was kept by an earlier edition may have none. */
export const lastLanguage = async () => (await stored("screen"))?.state.language;

/** Only if it shows the stored game, under the rules that are about to be loaded. */
export async function lastScreen() {
  const [screen, save, addons = 0] = await Promise.all([
    stored("screen"),
    stored("save"),
    stored("addons_changed"),
  ]);
  const isCurrent = screen?.edition === SETTINGS.edition && screen.save === save && screen.addons === addons;
  // An untouched game opens on the start screen, whose words only Python has.
  return isCurrent && !screen.state.is_untouched ? screen.state : undefined;
}
