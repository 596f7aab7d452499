// A pack's pictures. Each is only ever an image, in which an SVG runs no script.

import { element } from "./dom.js";

/** @import { PictureView, State } from "./messages.js" */

/**
 * @param {PictureView} view
 * @param {State["pictures"]} pictures
 * @param {"inline" | "portrait" | "art"} kind A portrait stands beside its name, so it needs no words.
 */
export const picture = ({ key, words }, pictures, kind) =>
  element("img", { src: pictures[key], alt: kind === "portrait" ? "" : words, class: kind });

/**
 * Text with its icons.
 * @param {{text: string, parts?: (string | PictureView)[]}} words
 * @param {State["pictures"]} pictures
 */
export const worded = ({ text, parts }, pictures) =>
  parts?.length
    ? parts.map((part) => (typeof part === "string" ? part : picture(part, pictures, "inline")))
    : text;

/**
 * A picture's pixels, or its flaw. Its size is known before it is unpacked, so a huge one never is.
 * @param {string} address A `data:` address, in base 64. An SVG counts as having no pixels.
 * @param {number} mostPixels
 * @returns {Promise<number | "not_a_picture" | "damaged">}
 */
export async function measured(address, mostPixels) {
  const image = new Image();
  const { type } = await new Promise((end) =>
    Object.assign(image, { onload: end, onerror: end, src: address }),
  );
  if (type === "error") return "not_a_picture";
  if (address.startsWith("data:image/svg")) return 0;
  const pixels = image.naturalWidth * image.naturalHeight;
  if (pixels > mostPixels) return pixels;
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
  try {
    (await createImageBitmap(new Blob([bytes]))).close();
    return pixels;
  } catch {
    return "damaged";
  }
}
