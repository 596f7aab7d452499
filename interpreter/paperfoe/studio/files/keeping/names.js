// Which names a bot's files may have, so that it opens on any computer. `local/bounds.py` enforces the same.

const KINDS = /\.(rules|po|md|pdf|gif|ods|csv|tsv|txt|xlsx|ya?ml|json|png|jpe?g|webp|svg)$/i;
const BARE_NAMES = /(^|\/)(readme|licen[sc]e|copying|notice|authors|changelog)$/i;
const LITTER = /(^|\/)(\.|~\$|(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)(\/|$))|~(\/|$)/;
const DEVICE = /(?:^|\/)((?:con|prn|aux|nul) *|con(?:in|out)\$|(?:com|lpt)[\p{Nd}¹²³])(?:[./]|$)/iu;
const LONGEST_PATH = 150;

export const MANIFEST = "pack.yaml";

/** Hidden files, and what systems and editors leave behind. @param {string} path */
export const isLitter = (path) => LITTER.test(path);

/**
 * Why a new file may not have this name, or nothing.
 * @param {string} path
 * @param {Iterable<string>} others
 */
export function nameFault(path, others) {
  const sign = path.match(/[<>:"|?*\\]|~(?=\p{Nd})/u);
  if (sign) return `Windows does not allow ${sign[0]} there in a file’s name.`;
  if (/[\p{Cc}\p{Cf}\p{Cs}]/u.test(path)) return "That name has an invisible character in it.";
  if (/(^|\/)(\/|$)/.test(path)) return "A / can only stand between a folder’s name and a file’s.";
  if (isLitter(path))
    return "A name that starts with a dot, or is one that computers keep for themselves, would be hidden.";
  if (/[. ](\/|$)/.test(path)) return "Windows does not allow a name to end with a dot or a space.";
  const device = path.match(DEVICE);
  if (device) return `Windows keeps the name “${device[1].trim()}” for itself.`;
  if ([...path].length > LONGEST_PATH) return `That name is too long. Keep it to ${LONGEST_PATH} letters.`;
  if (!KINDS.test(path) && !BARE_NAMES.test(path))
    return "A bot’s files end in .rules, .yaml, .md, .po, .csv or .xlsx, or are pictures.";
  if (path.toLowerCase().endsWith(`/${MANIFEST}`) && !/^uses\/[^/]+\/pack\.yaml$/.test(path))
    return `A second ${MANIFEST} would make its folder another bot.`;
  for (const other of others) {
    if (other === path) return `There is already a file called ${other}.`;
    if (clash(path, other))
      return `On some computers that would be the same name as ${other}, or its folder.`;
  }
  return "";
}

/**
 * Whether they part ways only by capitals, or one is a file where the other needs a folder.
 * @param {string} one
 * @param {string} other
 */
function clash(one, other) {
  const [mine, theirs] = [one.split("/"), other.split("/")];
  const at = mine.findIndex((part, at) => part !== theirs[at]);
  return at < 0 || at === theirs.length || mine[at].toLowerCase() === theirs[at].toLowerCase();
}
