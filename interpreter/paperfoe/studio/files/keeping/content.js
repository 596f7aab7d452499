// Files as they travel in JSON.

/** @import { FileContent } from "../declarations/messages.js" */
/** @import { Content, Files } from "./types.js" */

const AT_ONCE = 0x8000;

/**
 * @param {Content} content
 * @returns {FileContent}
 */
export const packed = (content) =>
  typeof content === "string" ? { text: content } : { base64: base64Of(content) };

/**
 * @param {FileContent} content
 * @returns {Content}
 */
export const unpacked = ({ text, base64 = "" }) => text ?? bytesOf(base64);

/**
 * @param {Record<string, FileContent>} contents
 * @returns {Files}
 */
export const unpackedFiles = (contents) =>
  new Map(Object.entries(contents).map(([path, content]) => [path, unpacked(content)]));

/** @param {Files} files */
export const packedFiles = (files) =>
  Object.fromEntries([...files].map(([path, content]) => [path, packed(content)]));

/** @param {Uint8Array} bytes */
export function base64Of(bytes) {
  let letters = "";
  for (let at = 0; at < bytes.length; at += AT_ONCE)
    letters += String.fromCharCode(...bytes.subarray(at, at + AT_ONCE));
  return btoa(letters);
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
