// The page's link to `paperfoe play --web`.

/** @import { Reply, Request } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Link } from "./types.js" */

const LOOK_EVERY = 700;

/**
 * @param {string} address Where requests are posted.
 * @returns {Link}
 */
export function serverLink(address) {
  let lastId = 0;
  return {
    send: (request, speech) => post(address, { ...request, id: ++lastId }, speech),
    async aboutSaves(act, consult, { tr }) {
      const { earlier = [] } = await consult({ do: "earlier" });
      const games = earlier.map((game) => ({
        ...game,
        resume: () => act({ do: "resume", name: game.name }),
      }));
      return {
        words: tr("The game is saved after every answer, in the same file that the terminal plays."),
        earlier: games,
        elsewhere: [],
      };
    },
    // Looking again and again is how the page learns of an edit to the pack, or of play on another screen.
    start({ look, signal }) {
      const timer = setInterval(() => document.hidden || look(), LOOK_EVERY);
      signal.addEventListener("abort", () => clearInterval(timer));
      look();
    },
  };
}

/**
 * @param {string} address
 * @param {Request} request
 * @param {Speech} speech
 * @returns {Promise<Reply>}
 */
async function post(address, request, { tr, isOriginal }) {
  // True however it was started: its port and its secret may be new each time, and `--new` would start afresh.
  const lost = tr(
    "paperfoe is not answering. If it is still running, check your connection. If it has stopped, start it again without --new, and open the link that it prints.",
  );
  const moved = tr("paperfoe has been started again at another link. Use the link or code that it printed.");
  const posting = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  };
  const response = await fetch(address, posting).catch(() => Promise.reject(new Error(lost)));
  if (response.ok) return response.json();
  if (response.status === 403) throw new Error(isOriginal ? await response.text() : moved);
  if (response.status === 404) throw new Error(moved);
  throw new Error(
    tr("paperfoe could not do that ({reason}). The terminal may say more.", { reason: response.statusText }),
  );
}
