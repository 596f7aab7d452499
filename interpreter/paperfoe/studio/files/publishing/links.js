// Links that hold the whole bot: one that opens in play, and one that opens in the studio.

import { button, element, fill, shape } from "play/dom.js";
import { choose, complain, notify } from "../shell/dialogs.js";
import { isThisComputer, ownAddress, rememberAddress, rememberedAddress, tidyAddress } from "./address.js";
import { zipJob } from "./zips.js";

/** @import { Link } from "../declarations/publishing.js" */
/** @import { Publisher } from "./publisher.js" */

/** Some chats take no longer message. */
const LONG = 2000;
const LONGEST_IN_A_CODE = 2953;

/** @param {Publisher} publisher */
export function linksPart(publisher) {
  const { lanes } = publisher.studio;
  const isPrivate = isThisComputer(ownAddress());
  let address = (isPrivate && rememberedAddress()) || ownAddress();
  let redraw = () => {};
  const zip = zipJob(publisher);

  const { key, outcome } = publisher.job("Make the links", "Making the links…", async (options) => {
    const link = await lanes.working.ask("publishing.link", {}, options);
    const { text, obstacles } = link;
    if (text === null) return [tooLarge(link), zip.key, zip.outcome];
    if (!obstacles.length) await publisher.published("a link");
    const shown = element("div", { class: "stack" });
    redraw = () =>
      fill(
        shown,
        obstacles.length > 0
          ? [element("p", { class: "bad" }, "There is no link to play yet."), publisher.listed(obstacles)]
          : linkRow(publisher, "To play", "It shows only the player's page.", `${address}#play=${text}`),
        linkRow(publisher, "To open in the studio", "They get a copy to change.", `${address}#open=${text}`),
        address.length + text.length > LONG && warningOfLength(address.length + text.length),
      );
    redraw();
    return shown;
  });

  return [
    element(
      "p",
      {},
      "The whole bot is inside the link, so nothing is uploaded. After a change, send a new link.",
    ),
    isPrivate &&
      addressField(address, (chosen) => {
        address = chosen;
        redraw();
      }),
    key,
    outcome,
  ];
}

/**
 * @param {string} address
 * @param {(address: string) => void} onChosen
 */
function addressField(address, onChosen) {
  const value = address === ownAddress() ? "" : address;
  const input = element("input", { value, inputmode: "url", autocomplete: "off", placeholder: "https://…" });
  const said = element("p", { "aria-live": "polite" });
  function judge() {
    const typed = input.value.trim();
    const chosen = tidyAddress(typed);
    const isUseful = chosen && !isThisComputer(chosen);
    said.className = isUseful ? "soft" : "caution";
    if (isUseful) said.textContent = "Your links will open at that studio. It is remembered here.";
    else if (typed && !chosen)
      said.textContent = "That is not a web address, so your links still point at this computer.";
    else
      said.textContent =
        "This studio is on your own computer, so its links are no use to a friend. Give the address of a studio that is on the web. If you know of none, make a web site, below.";
    return chosen;
  }
  judge();
  input.addEventListener("input", () => {
    const chosen = judge();
    rememberAddress(chosen);
    onChosen(chosen ?? ownAddress());
  });
  return [element("label", {}, "Address of a public studio", input), said];
}

/**
 * @param {Publisher} publisher
 * @param {string} title
 * @param {string} help
 * @param {string} link
 */
function linkRow(publisher, title, help, link) {
  const field = element("input", {
    value: link,
    readonly: true,
    "aria-label": `The link ${title.toLowerCase()}`,
  });
  field.addEventListener("focus", () => field.select());
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      notify("The link is copied. Paste it into a message.");
    } catch {
      field.focus();
      notify(
        "This browser will not copy it for you. The link is selected, so copy it as you would any text.",
      );
    }
  }
  const keys = [
    button("Copy", copy),
    link.length <= LONGEST_IN_A_CODE &&
      button("QR code", () => showCode(publisher, title, link).catch(complain)),
    element("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, "Try it"),
  ];
  const heading = element("p", {}, element("b", {}, `${title}. `), help);
  return element(
    "div",
    { class: "card stack link", role: "group", "aria-label": title },
    heading,
    field,
    element("div", { class: "keys" }, keys),
  );
}

/**
 * @param {Publisher} publisher
 * @param {string} title
 * @param {string} address
 */
async function showCode({ studio }, title, address) {
  const rows = await studio.lanes.typing.ask("publishing.square_code", { address });
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const attributes = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": "The link as a QR code",
  };
  const code = shape("svg", { class: "square-code", ...attributes }, shape("path", { d: runs.join("") }));
  const words = isThisComputer(address)
    ? "It points at this computer, so a phone cannot open it."
    : "Point a phone's camera at it.";
  return choose(title, [element("p", {}, words), code], []);
}

/** @param {Link} link */
function tooLarge({ length, longest }) {
  const sizes = `It would take ${length.toLocaleString()} characters, and a link has room for ${longest.toLocaleString()}.`;
  return element(
    "p",
    {},
    element("b", {}, "This bot is too large for a link. "),
    sizes,
    " Make a web site for players, or send the zip.",
  );
}

/** @param {number} length */
function warningOfLength(length) {
  const code = length > LONGEST_IN_A_CODE ? ", which is too many for a QR code" : "";
  const words = `Each has about ${length.toLocaleString()} characters${code}. Some chats cut long messages short, so send one to yourself first.`;
  return element("p", { class: "soft" }, words);
}
