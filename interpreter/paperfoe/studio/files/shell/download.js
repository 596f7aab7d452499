// Files on their way to and from the designer's computer.

import { element } from "play/dom.js";

/** @import { Content } from "../keeping/types.js" */

const KEPT_FOR = 60_000;

/**
 * @param {string} name
 * @param {Content} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

/**
 * @param {{accept?: string, multiple?: boolean}} attributes
 * @returns {Promise<File[]>} Empty if it is cancelled.
 */
export function pickFiles(attributes = {}) {
  return new Promise((resolve) => {
    const done = () => resolve([...(input.files ?? [])]);
    const input = element("input", { type: "file", ...attributes, onchange: done, oncancel: done });
    input.click();
  });
}
