// Which part fills which place of the workbench.

import { mountGrids } from "../grids/mounting.js";
import { mountHistory } from "../keeping/history.js";
import { mountFiles } from "../keeping/list.js";
import { mountStatus } from "../keeping/status.js";
import { mountKnow } from "../knowing/panel.js";
import { mountPublish } from "../publishing/panel.js";
import { mountTranslation } from "../translating/mounting.js";
import { mountTry } from "../trying/panel.js";
import { mountEditor } from "../writing/editor.js";
import { mountProblems } from "../writing/problems.js";

/** @import { Part } from "../types.js" */

/** Those that are there from the start, by the id of their place. @type {Record<string, Part>} */
export const PLACES = {
  files: mountFiles,
  kept: mountStatus,
  text: mountEditor,
  problems: mountProblems,
  grid: mountGrids,
  words: mountTranslation,
};

/** The tabs beside the text, from left to right. @type {{name: string, label: string, mount: Part}[]} */
export const PANELS = [
  { name: "try", label: "Try", mount: mountTry },
  { name: "know", label: "Know", mount: mountKnow },
  { name: "publish", label: "Publish", mount: mountPublish },
  { name: "history", label: "History", mount: mountHistory },
];
