// What stands in the place of a file that is not text.

import { button, element, message } from "play/dom.js";
import { complain, notify } from "../shell/dialogs.js";

/** @import { Content } from "../keeping/types.js" */
/** @import { Child } from "../types.js" */
/** @import { OpenFile } from "./types.js" */

/** @type {Record<string, string>} */
const PICTURES = { png: "png", jpg: "jpeg", jpeg: "jpeg", webp: "webp", svg: "svg+xml" };

/** @param {string} path */
const pictureKind = (path) => PICTURES[path.split(".").pop()?.toLowerCase() ?? ""];

/** @param {string} path */
export const isPicture = (path) => Boolean(pictureKind(path));

/**
 * @param {OpenFile} file
 * @param {Content | undefined} content
 * @returns {Child}
 */
export function describeFile({ path, pack }, content) {
  if (content === undefined)
    return message(`This bot has no file \`${path}\`. Choose one from the list of files.`);
  const name = path.replace(/^.*\/|\.\w+$/g, "").replace(/[\s_-]+/g, " ");
  if (isPicture(path)) {
    const use = [
      "To show it to the player, put this in a rule:",
      toCopy(`say "{picture("${path}", "${name}")}"`),
    ];
    const inSheet = message(`In a table of cards or pieces, its path is enough: \`${path}\`.`, {
      class: "soft",
    });
    return [picture(path, content, name), !pack && [use, inSheet]];
  }
  if (/\.xlsx$/i.test(path)) {
    return [
      element(
        "p",
        {},
        "This is a workbook. To change it, use your spreadsheet program, and then add it here again.",
      ),
      !pack && [
        "A table, a deck or a list of pieces can take its rows from it:",
        toCopy(`table orders from "${path}"`),
      ],
    ];
  }
  return element(
    "p",
    {},
    "This file is neither text nor a picture, so it cannot be shown here. It stays with the bot.",
  );
}

/** @param {string} text */
export const copy = (text) => navigator.clipboard.writeText(text).then(() => notify("Copied."), complain);

/** @param {string} text */
const toCopy = (text) =>
  element(
    "div",
    { class: "keys" },
    element("code", { class: "card" }, text),
    button("Copy", () => copy(text)),
  );

/**
 * @param {string} path
 * @param {Content} content
 * @param {string} alt
 */
function picture(path, content, alt) {
  const image = element("img", {
    alt,
    onerror: () =>
      image.replaceWith(
        element("p", { class: "bad" }, "This picture is damaged, or is not of the kind that its name says."),
      ),
  });
  // Not a blob's address: opened in a tab of its own, an SVG there could run scripts as this page.
  const reader = new FileReader();
  reader.addEventListener("load", () => image.setAttribute("src", String(reader.result)));
  reader.readAsDataURL(new Blob([content], { type: `image/${pictureKind(path)}` }));
  return image;
}
