// Which part fills which place of the workbench.

import { mountEditor } from "../writing/editor.js";

/** @import { Part } from "../types.js" */

/** Those that are there from the start, by the id of their place. @type {Record<string, Part>} */
export const PLACES = {
  // files (keeping)
  // kept (keeping)
  text: mountEditor,
  // problems (writing)
  // grid (grids)
};

/** The tabs beside the text, from left to right. @type {{name: string, label: string, mount: Part}[]} */
export const PANELS = [
  // try (trying)
  // know (knowing)
  // publish (publishing)
  // history (keeping)
  // manual (writing)
];
