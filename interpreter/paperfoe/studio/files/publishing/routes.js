// What the page does when its address holds a bot: `#play=…` and `#open=…`.

import { element, fill, message } from "play/dom.js";
import { ORIGINAL } from "play/speech.js";
import { fillPage } from "play/standalone.js";
import { Refusal } from "../shell/lane.js";
import { addressOf } from "../starting/beginning.js";
import { LinkedGame } from "./linked-game.js";
import { offerLinked } from "./receiving.js";

/** @import { Child, Form, Lanes } from "../types.js" */

const PLAYERS_SHEETS = ["layout", "parts", "front", "aid", "board", "standalone"];

/**
 * Nothing is put on the shelf.
 * @param {HTMLElement} screen
 * @param {Lanes} lanes
 * @param {string} link
 * @param {AbortSignal} closed
 */
export async function playLink(screen, lanes, link, closed) {
  const bot = await reading(screen, closed, lanes.playing.ask("receiving.about_link", { link }));
  if (!bot) return;
  const game = new LinkedGame(lanes.playing, link, bot);
  const offer = element("a", { href: `#open=${link}` }, "Open in the studio");
  const first = await reading(
    screen,
    closed,
    game.send({ do: "look" }, ORIGINAL),
    `${bot.title} cannot be played`,
    offer,
  );
  if (!first) return;
  await becomePlayersPage();
  // The studio's own styles and elements are gone, so it has to start again.
  if (closed.aborted) return location.reload();
  closed.addEventListener("abort", () => location.reload());
  document.title = bot.title;
  fillPage(game);
}

/**
 * @param {HTMLElement} screen
 * @param {Form} form
 * @param {Lanes} lanes
 * @param {string} link
 * @param {AbortSignal} closed
 */
export async function openLink(screen, form, lanes, link, closed) {
  const bots = await reading(screen, closed, lanes.typing.ask("receiving.from_link", { link }));
  if (!bots) return;
  show(screen, "paperfoe studio");
  const folder = await reading(
    screen,
    closed,
    offerLinked(form, bots),
    "The bot could not be added",
    null,
    "",
  );
  if (folder !== undefined) location.replace(folder ? addressOf(folder) : "#");
}

/**
 * Gives nothing if the work fails, which is shown, or if the page has moved on.
 * @template Result
 * @param {HTMLElement} screen
 * @param {AbortSignal} closed
 * @param {Promise<Result>} work
 * @param {string} failed
 * @param {Child} wayOn
 */
async function reading(
  screen,
  closed,
  work,
  failed = "This link cannot be opened",
  wayOn = null,
  words = "Opening the bot…",
) {
  if (words)
    show(
      screen,
      words,
      element("progress", { "aria-label": words }),
      element("p", { class: "soft" }, "A first visit takes longest."),
    );
  try {
    const result = await work;
    return closed.aborted ? undefined : result;
  } catch (error) {
    if (closed.aborted) return undefined;
    const [trouble] = error instanceof Refusal ? error.troubles : [];
    const why = [error instanceof Error ? error.message : String(error), !wayOn && trouble?.hint];
    show(
      screen,
      failed,
      why.map((words) => words && message(words)),
      wayOn ?? element("a", { href: "#" }, "Go to the studio"),
    );
    return undefined;
  }
}

/**
 * @param {HTMLElement} screen
 * @param {string} title
 * @param {Child[]} inside
 */
const show = (screen, title, ...inside) =>
  fill(
    screen,
    element("main", { id: "linked", class: "stack" }, element("h1", { dir: "auto" }, title), inside),
  );

async function becomePlayersPage() {
  const own = document.querySelectorAll("link[rel=stylesheet]:not([href^='play/'])");
  const loading = PLAYERS_SHEETS.map(
    (name) =>
      new Promise((settle) => {
        document.head.append(
          element("link", { rel: "stylesheet", href: `play/${name}.css`, onload: settle, onerror: settle }),
        );
      }),
  );
  await Promise.all(loading);
  for (const sheet of own) sheet.remove();
  // Installed from here, the app would open as the studio, without the bot.
  document.querySelector("link[rel=manifest]")?.remove();
  fill(document.body);
}
