// A row of tabs over its panels. The arrow keys move along the row.

import { button, element } from "play/dom.js";

/**
 * @typedef {object} Tab
 * @property {string} name Its panel's id.
 * @property {string} label
 * @property {(panel: HTMLElement) => unknown} fill Called when it is first shown.
 */

/**
 * The first is shown. Gives a function that shows one by its name.
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {Tab[]} tabs
 * @param {(name: string) => void} onChosen
 */
export function mountTabs(parent, label, tabs, onChosen = () => {}) {
  const made = tabs.map((tab) => {
    const id = `${tab.name}-tab`;
    const key = button(tab.label, () => choose(tab.name), { id, role: "tab", "aria-controls": tab.name });
    const panel = element("div", { id: tab.name, role: "tabpanel", "aria-labelledby": id });
    return { ...tab, key, panel, isFilled: false };
  });

  /** @param {string} name */
  function show(name) {
    for (const tab of made) {
      const isShown = tab.name === name;
      tab.key.setAttribute("aria-selected", String(isShown));
      tab.key.tabIndex = isShown ? 0 : -1;
      tab.panel.hidden = !isShown;
      if (isShown && !tab.isFilled) {
        tab.isFilled = true;
        tab.fill(tab.panel);
      }
    }
  }

  /** @param {string} name */
  function choose(name) {
    show(name);
    onChosen(name);
  }

  const row = element(
    "div",
    { role: "tablist", "aria-label": label },
    made.map(({ key }) => key),
  );
  row.addEventListener("keydown", ({ key, target }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && made.at((made.findIndex((tab) => tab.key === target) + step) % made.length);
    if (!next) return;
    next.key.focus();
    choose(next.name);
  });
  parent.append(row, ...made.map(({ panel }) => panel));
  if (made.length) show(made[0].name);
  return show;
}
