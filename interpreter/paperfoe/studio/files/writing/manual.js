// The manual: its contents, its pages, and a search. It remembers where its reader was.

import { allIn, button, element, fill, form } from "play/dom.js";
import { AS_TYPED } from "./finding.js";
import { copy } from "./other-files.js";
import { colouredProse, leadLinks } from "./snippets.js";

/** @import { Lane } from "../shell/lane.js" */
/** @import { Child } from "../types.js" */

/**
 * A page, a search or else the contents. How far down is told in blocks, which holds at any width.
 * @typedef {{address?: string, words?: string, blocks?: number}} Bookmark
 */

const KEPT_AS = "paperfoe studio: manual";
const PAUSE = 250;

/**
 * It needs no open bot. `parent` must have a height. Gives a function that shows an address.
 * @param {HTMLElement} parent
 * @param {Lane} lane
 * @param {string} [address] Such as `language.md#tables`. Without one, it is where the reader last was.
 */
export function showManual(parent, lane, address) {
  /** @type {Bookmark[]} */
  const trail = [];
  let here = remembered();
  let isDrawn = false;
  let typing = 0;
  const back = button("Back", () => show(trail.pop() ?? {}), { class: "quiet" });
  const field = element("input", {
    ...AS_TYPED,
    type: "search",
    "aria-label": "Search the manual",
    placeholder: "Search",
  });
  const sheet = element("div", {
    class: "sheet",
    tabindex: 0,
    role: "region",
    "aria-label": "Page of the manual",
  });
  const bar = element(
    "div",
    { class: "bar" },
    back,
    button("Contents", () => go({}), { class: "quiet" }),
    form(seek, field),
  );
  fill(parent, element("div", { class: "manual" }, bar, sheet));
  const blocks = () => allIn(sheet, ":scope > * > *");
  const open = (/** @type {string} */ address) => go({ address });

  /** @param {Bookmark} next */
  function go(next) {
    if (!(next.words && here.words)) trail.push(here);
    show(next);
  }

  function seek() {
    clearTimeout(typing);
    const words = field.value.trim();
    if (words) go({ words });
    else if (here.words) show(trail.pop() ?? {});
  }

  /** @param {Bookmark} next */
  async function show(next) {
    here = next;
    isDrawn = false;
    back.disabled = !trail.length;
    if (document.activeElement !== field) field.value = next.words ?? "";
    const again = button("Try again", () => show(next));
    const shown = await drawn(lane, next).catch((error) =>
      element("div", { class: "stack" }, element("p", { class: "bad" }, error.message), again),
    );
    if (here !== next) return;
    const hadFocus = sheet.contains(document.activeElement);
    fill(sheet, shown);
    leadLinks(sheet, open);

    await Promise.allSettled([...sheet.querySelectorAll("img")].map((picture) => picture.decode()));
    if (here !== next) return;
    if (hadFocus) sheet.focus();
    const heading = next.address?.includes("#")
      ? blocks().findIndex(({ dataset }) => dataset.address === next.address)
      : 0;
    next.blocks ??= Math.max(heading, 0);
    isDrawn = true;
    remember(next);
    scrollBack();
  }

  /** The scrolling that this itself does must not move the bookmark, or it would drift. */
  let restoredTo = 0;
  function scrollBack() {
    const passed = here.blocks ?? 0;
    const block = blocks()[Math.floor(passed)];
    if (isDrawn) sheet.scrollTop = block && passed ? block.offsetTop + block.offsetHeight * (passed % 1) : 0;
    restoredTo = sheet.scrollTop;
  }

  sheet.addEventListener("scroll", () => {
    if (!isDrawn || !sheet.offsetHeight || sheet.scrollTop === restoredTo) return;
    const all = blocks();
    const at = all.findIndex((block) => block.offsetTop + block.offsetHeight > sheet.scrollTop);
    if (at < 0) return;
    here.blocks = at + Math.max(0, sheet.scrollTop - all[at].offsetTop) / all[at].offsetHeight;
    restoredTo = -1;
    remember(here);
  });
  // A panel that is hidden forgets how far it was scrolled.
  new ResizeObserver(scrollBack).observe(sheet);
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = window.setTimeout(seek, PAUSE);
  });
  fill(sheet, element("p", { class: "soft" }, "Opening the manual…"));
  if (address) open(address);
  else show(here);
  return open;
}

/**
 * @param {Lane} lane
 * @param {Bookmark} bookmark
 */
function drawn(lane, { address, words }) {
  if (address) return page(lane, address.split("#")[0]);
  return words ? found(lane, words) : contents(lane);
}

/** @param {{address: string, title: string}} entry */
const link = ({ address, title }) => element("a", { href: `#manual=${address}` }, title);

/** @param {Child[]} items */
const listOf = (items) =>
  element(
    "ul",
    { class: "entries" },
    items.map((item) => element("li", {}, item)),
  );

/** @param {Lane} lane */
async function contents(lane) {
  const chapters = await lane.ask("manual.contents", {});
  const lists = chapters.map(({ title, pages }) => [element("h3", {}, title), listOf(pages.map(link))]);
  return element("div", { class: "prose" }, element("h2", {}, "The manual"), lists);
}

/**
 * @param {Lane} lane
 * @param {string} words
 */
async function found(lane, words) {
  const sections = await lane.ask("manual.search", { words });
  const title = sections.length ? `Found for “${words}”` : `Nothing was found for “${words}”`;
  const items = sections.map((each) =>
    element(
      "p",
      { class: "found" },
      link(each),
      " ",
      element("small", {}, each.page),
      element("span", { class: "soft" }, each.excerpt),
    ),
  );
  const advice = !items.length && element("p", {}, "Try fewer words, or look in the Contents.");
  return element("div", { class: "prose" }, element("h2", { role: "status" }, title), items, advice);
}

/**
 * @param {Lane} lane
 * @param {string} name
 */
async function page(lane, name) {
  const { markup, headings } = await lane.ask("manual.page", { name });
  const made = colouredProse(markup, 2);
  allIn(made, "h1, h2, h3, h4, h5, h6").forEach((heading, at) => {
    heading.dataset.address = headings[at]?.address;
  });
  for (const block of allIn(made, "pre")) {
    block.tabIndex = 0;
    const isToCopy =
      !block.closest(".wrong:not(.file)") && !block.querySelector(".language-console, .language-text");
    if (isToCopy) block.after(button("Copy", () => copy(block.textContent ?? "")));
  }
  if (headings.length > 2)
    made.firstElementChild?.after(
      element("details", {}, element("summary", {}, "On this page"), listOf(headings.slice(1).map(link))),
    );
  return made;
}

/** @returns {Bookmark} */
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEPT_AS) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Bookmark} bookmark */
function remember(bookmark) {
  try {
    localStorage.setItem(KEPT_AS, JSON.stringify(bookmark));
  } catch {
    // With storage full or barred, the manual only opens at its contents.
  }
}
