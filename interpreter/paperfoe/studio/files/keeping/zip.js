// A bot's files as a zip. It needs neither Python nor storage, so it works when all else has failed.

import { download } from "../shell/download.js";
import { asBytes } from "./versions.js";

/** @import { Bytes } from "./types.js" */

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [VERSION, UTF8_NAMES, STORED] = [20, 0x800, 0];
const CRC = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/**
 * @param {string} folder
 * @param {ReadonlyMap<string, {bytes: Bytes} | null>} files
 */
export async function downloadZip(folder, files) {
  const now = new Date();
  const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) =>
    String(part).padStart(2, "0"),
  );
  download(`${folder} ${day.join("-")}.zip`, new Uint8Array(await zipOf(folder, files, now).arrayBuffer()));
}

/**
 * @param {string} folder
 * @param {ReadonlyMap<string, {bytes: Bytes} | null>} files
 * @param {Date} now
 */
function zipOf(folder, files, now) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [entries, directory] = /** @type {Bytes[][]} */ ([[], []]);
  let [offset, count] = [0, 0];
  for (const [path, file] of files) {
    if (!file) continue;
    const [name, { bytes }] = [asBytes(`${folder}/${path}`), file];
    const crc = ~bytes.reduce((crc, byte) => CRC[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
    const header = [
      shorts(VERSION, UTF8_NAMES, STORED, time, date),
      longs(crc, bytes.length, bytes.length),
      shorts(name.length, 0),
    ];
    const entry = [longs(LOCAL), ...header, name, bytes];
    directory.push(longs(CENTRAL), shorts(VERSION), ...header, shorts(0, 0, 0), longs(0, offset), name);
    entries.push(...entry);
    offset += sizeOf(entry);
    count += 1;
  }
  const end = [longs(END), shorts(0, 0, count, count), longs(sizeOf(directory), offset), shorts(0)];
  return new Blob([...entries, ...directory, ...end]);
}

/** @param {number[]} numbers */
const shorts = (...numbers) => Uint8Array.from(numbers.flatMap((number) => [number, number >>> 8]));

/** @param {number[]} numbers */
const longs = (...numbers) => shorts(...numbers.flatMap((number) => [number, number >>> 16]));

/** @param {Bytes[]} parts */
const sizeOf = (parts) => parts.reduce((size, part) => size + part.length, 0);
