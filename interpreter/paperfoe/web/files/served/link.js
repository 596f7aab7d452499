// The page's link to `paperfoe play --web`.

const LOOK_EVERY = 700;
const LOST =
  "paperfoe is not answering. Your game is saved: start it again with the same command, and this page will go on.";

/** Looking again and again is how the page learns of an edit to the pack, or of play on another screen. */
export function start({ look }) {
  look();
  setInterval(() => document.hidden || look(), LOOK_EVERY);
}

export async function send(message) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(message),
  };
  const response = await fetch("talk", request).catch(() => Promise.reject(new Error(LOST)));
  if (response.ok) return response.json();
  if (response.status === 403) throw new Error(await response.text());
  throw new Error(`paperfoe could not do that (${response.statusText}). The terminal may say more.`);
}

export async function aboutSaves() {
  return {
    words: "The game is saved after every answer, in the same file that the terminal plays.",
    earlier: [],
  };
}
