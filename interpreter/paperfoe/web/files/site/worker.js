// Runs paperfoe's Python away from the page, and stores the game after every request.

import { keepScreen, lastScreen } from "./last-screen.js";
import { loadPython } from "./python.js";
import { SETTINGS } from "./settings.js";
import { alone, earlierWith, QUERIES, store, stored } from "./store.js";

/** @import { Answer } from "./channel.js" */
/** @import { Handled, Request } from "./messages.js" */
/** @import { App, Open } from "./python.js" */
/** @import { Earlier } from "./store.js" */

const loading = loadPython();
/** @type {App | undefined} */
let app;
/** @type {string | undefined} */
let lastStored;
/** @type {Earlier[]} */
let unstored = [];
/** One that is yet to be kept. @type {Parameters<typeof keepScreen> | undefined} */
let screen;
let addonsSeen = 0;
let isStored = true;
let hasFailedToStore = false;
let queue = Promise.resolve();

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
  queue = queue.then(() => answer(data)).then((answered) => postMessage(answered));
});

/**
 * @param {Request} request
 * @returns {Promise<Answer>}
 */
async function answer(request) {
  try {
    const open = await loading;
    hasFailedToStore = false;
    const reply = await alone(async () => {
      const carried = await carryOut(request, open);
      // After the save, which has the first claim on any room that is left.
      if (screen) await keepScreen(...screen).catch(console.warn);
      screen = undefined;
      return carried;
    });
    return { id: reply.id, reply, isStored, hasFailedToStore };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return { id: request.id, error: reason, isStored };
  }
}

/**
 * @param {Request} request
 * @param {Open} open
 */
async function carryOut(request, open) {
  const saved = await stored("save").catch(() => lastStored);
  const foreign = app && saved !== lastStored ? saved : undefined;
  const zips = await changedZips();
  const isRunning = app !== undefined;
  app ??= open(saved, zips, (await lastScreen().catch(() => undefined))?.at);
  const handled = app.receive(JSON.stringify(request), foreign, isRunning ? zips : undefined);
  /** @type {Handled} */
  const { reply, save, aside } = JSON.parse(handled);
  lastStored = saved;
  if (reply.state) screen = [reply.state, save, addonsSeen];
  unstored = [...aside.map((text) => ({ when: Date.now(), save: text })), ...unstored];
  // An earlier game that opens whole is the present one from here on, and leaves the list.
  const resumed =
    request.do === "import" && reply.ok && !reply.state?.misfits.length ? request.save : undefined;
  if (save === saved && !unstored.length && !resumed) return reply;
  const isAction = !QUERIES.includes(request.do);
  const played = isAction ? { played: Date.now() } : saved === undefined && { played: 0 };
  try {
    const earlier = (unstored.length || resumed) && { earlier: await earlierWith(unstored, resumed) };
    await store({ save, title: SETTINGS.title, ...played, ...earlier });
    [lastStored, unstored, isStored] = [save, [], true];
  } catch {
    [isStored, hasFailedToStore] = [false, true];
  }
  return reply;
}

/** The JSON of the player's add-ons, unless Python has them already. */
async function changedZips() {
  const count = (await stored("addons_changed").catch(() => addonsSeen)) ?? 0;
  if (count === addonsSeen) return undefined;
  const addons = (await stored("addons")) ?? [];
  addonsSeen = count;
  return JSON.stringify(Object.fromEntries(addons.map(({ name, zip }) => [name, zip])));
}
