// The studio at which a link opens.

const KEPT_AS = "paperfoe public studio";
const THIS_COMPUTER = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

export const ownAddress = () => `${location.origin}${location.pathname}`;

/** @param {string} address */
export const isThisComputer = (address) => THIS_COMPUTER.test(new URL(address).hostname);

/** Null unless it is a web address. Any link to a bot in that studio will do. @param {string} typed */
export function tidyAddress(typed) {
  const whole = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`;
  if (/\s/.test(typed) || !URL.canParse(whole)) return null;
  const { protocol, hostname, origin, pathname } = new URL(whole);
  const isWeb = /^https?:$/.test(protocol) && (hostname.includes(".") || isThisComputer(whole));
  return isWeb ? `${origin}${pathname}` : null;
}

/** A browser may refuse to store anything, and then it is asked for at each visit. */
export function rememberedAddress() {
  try {
    return tidyAddress(localStorage.getItem(KEPT_AS) ?? "");
  } catch {
    return null;
  }
}

/** @param {string | null} address */
export function rememberAddress(address) {
  try {
    localStorage.setItem(KEPT_AS, address ?? "");
  } catch (error) {
    console.warn(error);
  }
}
