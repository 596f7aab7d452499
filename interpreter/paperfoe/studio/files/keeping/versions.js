// Between the bytes that are saved and the text that is shown. A file keeps its bytes until it is edited.

import { base64Of } from "./content.js";

/** @import { Lane } from "../shell/lane.js" */
/** @import { Bytes, Content, Version } from "./types.js" */

const NEVER_TEXT = /\.(png|jpe?g|webp|svg|gif|pdf|xlsx|ods|zip)$/i;
const MEANT_AS_TEXT = /\.(rules|ya?ml|json|csv|tsv|txt|md)$/i;
const MARK = "\ufeff";
const LINE_END = /\r\r?\n|\r|\n/g;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @param {Content} content */
export const asBytes = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/**
 * Text that is not plain UTF-8 stays as bytes, until `readVersion` has had Python read it.
 * @param {string} path
 * @param {Bytes} bytes
 * @returns {Version}
 */
export function versionOf(path, bytes) {
  try {
    if (!NEVER_TEXT.test(path) && !bytes.includes(0)) return textVersion(utf8.decode(bytes), bytes);
  } catch {}
  return { content: bytes, bytes, lineEnd: "\n", isMarked: false };
}

/**
 * @param {string} path
 * @param {Version} version
 */
export const isUnread = (path, { content }) => typeof content !== "string" && MEANT_AS_TEXT.test(path);

/**
 * An edit turns UTF-16 or a code page into UTF-8 with a mark, which Notepad and Excel both read rightly.
 * @param {Lane} lane
 * @param {string} path
 * @param {Bytes} bytes
 */
export async function readVersion(lane, path, bytes) {
  const version = versionOf(path, bytes);
  if (!isUnread(path, version)) return version;
  const text = await lane.ask("keeping.text_of", { saved: base64Of(bytes) }).catch(() => null);
  if (text === null) return version;
  const isWide = bytes.includes(0) || (bytes[0] >= 0xfe && bytes[1] >= 0xfe);
  return { ...textVersion(MARK + text, bytes), isGuessed: !isWide };
}

/**
 * @param {string} path
 * @param {Content} content
 * @param {Version | null} before Text is saved in the same manner as this was.
 * @returns {Version}
 */
export function edited(path, content, before) {
  const isPlain = typeof content === "string" && !content.includes("\r") && !content.startsWith(MARK);
  if (!isPlain || typeof before?.content !== "string") return versionOf(path, asBytes(content));
  const saved = (before.isMarked ? MARK : "") + content.replaceAll("\n", before.lineEnd);
  return { ...before, content, bytes: asBytes(saved), isGuessed: false };
}

/**
 * @param {{bytes: Bytes} | null} one
 * @param {{bytes: Bytes} | null} other
 */
export function areSame(one, other) {
  if (one === other || !one || !other) return one === other;
  return one.bytes.length === other.bytes.length && one.bytes.every((byte, at) => byte === other.bytes[at]);
}

/**
 * @param {string} text
 * @param {Bytes} bytes
 * @returns {Version}
 */
function textVersion(text, bytes) {
  const ends = [...(text.match(LINE_END) ?? [])];
  const lineEnd = ["\r\n", "\r"].find((end) => ends.filter((one) => one === end).length * 2 > ends.length);
  const content = text.replace(/^\ufeff+/, "").replace(LINE_END, "\n");
  return { content, bytes, lineEnd: lineEnd ?? "\n", isMarked: text.startsWith(MARK) };
}
