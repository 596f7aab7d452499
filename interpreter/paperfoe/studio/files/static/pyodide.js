// The studio's own Pyodide, which it puts into a player's site. Offline, it comes from the stored studio.

import { SETTINGS } from "../settings.js";

const MISSING = "Part of what a site needs could not be fetched. Check your connection, and try again.";

export function pyodide() {
  const addresses = SETTINGS.runtime.filter((address) => address.startsWith("pyodide-"));
  return Promise.all(addresses.map(bytesAt)).catch(() => Promise.reject(new Error(MISSING)));
}

/** @param {string} address */
async function bytesAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}
