// The templates as the start screen offers them. Their rules are in sharing/starter/templates.

import { shape } from "play/dom.js";

/** @import { Requests } from "../types.js" */

/**
 * @typedef {object} Template
 * @property {Requests["starting.from_template"]["given"]["template"]} name
 * @property {string} label
 * @property {string} about
 * @property {string} title What a bot that is made from it might be called.
 * @property {string} drawing An SVG path, on a square of 48.
 */

/** @type {Template[]} */
export const TEMPLATES = [
  {
    name: "flowchart",
    label: "Flowchart",
    about: "Yes-or-no questions that lead to an order.",
    title: "The sentry",
    drawing: "M24 4l11 9-11 9-11-9zM13 13H9v19M35 13h4v19M3 32h14v11H3zM31 32h14v11H31z",
  },
  {
    name: "dice-table",
    label: "Dice table",
    about: "Roll, add a modifier, and look it up.",
    title: "The raiders",
    drawing:
      "M12 7h24a5 5 0 015 5v24a5 5 0 01-5 5H12a5 5 0 01-5-5V12a5 5 0 015-5zM16 15a1 1 0 10.1 0M24 23a1 1 0 10.1 0M32 31a1 1 0 10.1 0",
  },
  {
    name: "card-deck",
    label: "Card deck",
    about: "Draw a card each turn, and keep a score.",
    title: "The rival merchant",
    drawing: "M19 12h22v31H19zM14 38V8h22M9 33V4h22M30 21l5 6.5-5 6.5-5-6.5z",
  },
  {
    name: "priority-list",
    label: "Priority list",
    about: "Pick a target, with rules for ties.",
    title: "The wolf",
    drawing: "M9 7v33M4 35l5 6 5-6M20 11h24M20 23h17M20 35h9",
  },
  {
    name: "blank",
    label: "Empty bot",
    about: "One line, and the rest is yours.",
    title: "My bot",
    drawing: "M11 5h18l9 9v29H11zM29 5v9h9M24.5 22v13M18 28.5h13",
  },
];

/** @param {string} path */
export const drawn = (path) =>
  shape("svg", { viewBox: "0 0 48 48", "aria-hidden": "true" }, shape("path", { d: path }));
