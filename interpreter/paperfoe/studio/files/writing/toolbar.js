// The open file's name, and a button for all that a key does.

import { allIn, button, element, message } from "play/dom.js";
import { offersFor } from "./commands.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { Studio } from "../types.js" */
/** @import { OpenFile } from "./types.js" */
/** @typedef {ReturnType<typeof offersFor>} Offers */

/** The game beside the text has buttons with these labels too. @type {Record<string, string>} */
const SPOKEN = { Undo: "Undo in the text", Redo: "Redo in the text", More: "More for this text" };
const PARTS = { name: "The name at the cursor", lines: "The lines at the cursor" };

/**
 * @param {Studio} studio
 * @param {OpenFile} file
 * @param {EditorView | null} view Null if the file is not text.
 */
export function toolbar(studio, file, view) {
  const offers = offersFor(studio, file);
  const [inBar, inMenu] = [
    offers.filter(({ place }) => place === "bar"),
    offers.filter(({ place }) => place !== "bar"),
  ];
  const keys = view && [
    inBar.map(({ label, run, key }) =>
      button(label, () => run(view), { title: key && keyName(key), "aria-label": SPOKEN[label] }),
    ),
    inMenu.length > 0 && menu(inMenu, view),
  ];
  const borrowed =
    file.pack && message(`This file belongs to \`${file.pack}\`. You can read it here, but not change it.`);
  const name = element("h2", { title: file.path }, file.path);
  return [element("div", { class: "bar" }, name, element("div", {}, keys)), borrowed];
}

/** @param {string} key */
function keyName(key) {
  const parts = key.replace("Mod", /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl").split("-");
  return parts.map((part) => (part.length === 1 ? part.toUpperCase() : part)).join("+");
}

/**
 * @param {Offers} offers
 * @param {EditorView} view
 */
function menu(offers, view) {
  const parts = Object.entries(PARTS).map(([part, title]) => {
    const keys = offers
      .filter(({ place }) => place === part)
      .map(({ label, run, key }) => {
        const hint = key && element("kbd", { "aria-hidden": "true" }, keyName(key));
        return button([label, hint], () => [list.hidePopover(), run(view)], { class: "quiet" });
      });
    return keys.length > 0 && [element("h3", { class: "soft" }, title), keys];
  });
  const wayOut = element("p", { class: "soft" }, "To leave the text by keyboard, press Escape and then Tab.");
  /** @type {HTMLElement} */
  const list = element("div", { id: "text-menu", popover: true }, parts, wayOut);
  const opener = element(
    "button",
    { type: "button", popovertarget: list.id, "aria-label": SPOKEN.More },
    "More",
  );
  list.addEventListener("beforetoggle", () => {
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.inset = `${bottom}px ${innerWidth - right}px auto auto`;
  });
  list.addEventListener("keydown", (event) => {
    const [keys, step] = [allIn(list, "button"), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (step) keys.at((keys.findIndex((key) => key.matches(":focus")) + step) % keys.length)?.focus();
  });
  list.querySelector("button")?.setAttribute("autofocus", "");
  return [opener, list];
}
