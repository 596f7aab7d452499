// The start screen: the designer's bots, and the ways to a new one.

import { button, element, fill, message } from "play/dom.js";
import { removeBot } from "../keeping/removing.js";
import { openZip } from "../publishing/receiving.js";
import { complain } from "../shell/dialogs.js";
import { pickFiles } from "../shell/download.js";
import { addressOf, asAddon, asCopy, fromTemplate, openBot, startTutorial } from "./beginning.js";
import { drawn, TEMPLATES } from "./templates.js";
import { startTour } from "./tour.js";

/** @import { Place, ShelvedBot } from "../keeping/types.js" */
/** @import { Child } from "../types.js" */
/** @import { Start } from "./beginning.js" */

/**
 * @param {HTMLElement} parent
 * @param {Start} start
 * @param {AbortSignal} closed
 */
export async function showStart(parent, start, closed) {
  const { form, lanes } = start;
  const [bots, place] = await Promise.all([form.shelf.list(), form.shelf.place()]);
  if (closed.aborted) return;
  lanes.typing.warm();
  const waiting = element("p", { id: "waiting", role: "status" });

  /** One thing at a time. In a browser the first may have to wait for Python. @param {() => Promise<unknown>} act */
  const doing = (act) => async () => {
    if (waiting.textContent) return;
    fill(waiting, element("progress", { "aria-hidden": "true" }), "Getting ready…");
    await act().catch(complain);
    fill(waiting);
  };
  /** @param {File | undefined} file */
  const open = async (file) => {
    const folder = file && (await openZip(form, lanes, file));
    if (folder) openBot(folder);
  };
  /** @param {ShelvedBot} bot */
  const remove = async (bot) => (await removeBot(form.shelf, bot)) && showStart(parent, start, closed);

  const templates = TEMPLATES.map((template) =>
    way(
      template.label,
      template.about,
      doing(() => fromTemplate(start, template)),
      drawn(template.drawing),
    ),
  );
  const others = [
    way(
      "Copy a built-in bot",
      "Take a whole bot apart, and make it yours.",
      doing(() => asCopy(start)),
    ),
    way(
      "Write cards for a bot",
      "Add to someone's bot without changing it. If it came as a zip, open that first.",
      doing(() => asAddon(start)),
    ),
    way(
      "Open a zip",
      "A bot that you were sent, or a copy of your own. You can also drop it here.",
      doing(async () => open((await pickFiles({ accept: ".zip" }))[0])),
    ),
  ];
  const screen = element(
    "main",
    { id: "start" },
    welcome(
      doing(() => startTour(start)),
      doing(() => startTutorial(start)),
      !bots.length,
    ),
    bots.length > 0 &&
      section(
        "Your bots",
        "shelf",
        bots.map((bot) =>
          shelved(
            bot,
            doing(() => remove(bot)),
          ),
        ),
      ),
    section("Start a new bot", "templates", templates),
    section("Or begin with another", "others", others),
    whereKept(place),
    waiting,
  );
  screen.addEventListener("dragover", (event) => event.preventDefault());
  screen.addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    doing(() => open(file))();
  });
  document.title = "paperfoe studio";
  fill(parent, screen);
}

/**
 * @param {() => unknown} tour
 * @param {() => unknown} tutorial
 * @param {boolean} isNewcomer
 */
function welcome(tour, tutorial, isNewcomer) {
  return element(
    "header",
    {},
    element("img", { src: "play/icon.svg", alt: "" }),
    element("h1", {}, "paperfoe studio"),
    element(
      "p",
      {},
      "Write a solo opponent for a tabletop game, play it as you write, and give it to players.",
    ),
    element(
      "div",
      { class: "keys" },
      button("Take the tour", tour, { class: isNewcomer && "main" }),
      button("Follow the tutorial", tutorial),
      element("a", { href: "#manual=" }, "The manual"),
    ),
  );
}

/**
 * @param {string} heading
 * @param {string} name
 * @param {Child[]} items
 */
const section = (heading, name, items) =>
  element(
    "section",
    { "aria-label": heading },
    element("h2", {}, heading),
    element("ul", { class: name }, items),
  );

/**
 * @param {string} label
 * @param {string} about
 * @param {() => unknown} act
 * @param {Child} [picture]
 */
function way(label, about, act, picture) {
  const inside = [picture, element("strong", {}, label), element("span", { class: "soft" }, about)];
  return element("li", {}, button(inside, act, { class: "card" }));
}

/**
 * @param {ShelvedBot} bot
 * @param {() => unknown} remove
 */
function shelved({ folder, title, changed }, remove) {
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const words = [
    element("strong", { dir: "auto" }, title),
    element("span", { class: "soft" }, `${folder} · ${when}`),
  ];
  return element(
    "li",
    { class: "card" },
    element("a", { href: addressOf(folder) }, words),
    button("Remove", remove, { class: "quiet soft", "aria-label": `Remove ${title}` }),
  );
}

/** @param {Place} place */
function whereKept({ path }) {
  const words = path
    ? `Your bots are kept on this computer, in \`${path}\`.`
    : "Your bots are kept in this browser, and sent nowhere. Clearing the browser's data would clear them, so download a copy of any that matters.";
  return message(words, { class: "soft" });
}
