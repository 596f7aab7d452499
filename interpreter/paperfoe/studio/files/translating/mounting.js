// The place of the text, while a translation is open.

import { button, element, fill } from "play/dom.js";
import { failure } from "../shell/work.js";
import { Columns } from "./columns.js";
import { Saver } from "./saving.js";

/** @import { Spot } from "../declarations/messages.js" */
/** @import { Child, Studio, Whereabouts } from "../types.js" */

const ORIGINAL = "en";

/** @param {string} path */
const isTranslation = (path) => /^words\/[^/]+\.po$/i.test(path);

/**
 * @param {HTMLElement} parent
 * @param {Studio} studio
 */
export function mountTranslation(parent, studio) {
  const { signals, project, lanes, closed } = studio;
  /** Each file keeps its filter and its place. @type {Map<string, {columns: Columns, saver: Saver}>} */
  const made = new Map();
  let [path, asText, readings] = ["", "", 0];
  /** Where an entry's link has led. The game then stays in its language. @type {Spot | null} */
  let visited = null;
  let spoken = ORIGINAL;

  /** @param {string} code */
  function speak(code) {
    if (code !== spoken) signals.tell("language", code);
    spoken = code;
  }

  /** @param {string} file */
  function partsFor(file) {
    const saver = new Saver(studio, file);
    const ways = {
      async asText() {
        await saver.flush();
        asText = file;
        signals.tell("open", { path: file, line: 1 });
      },
      /** @param {Spot} spot */
      visit(spot) {
        visited = spot;
        signals.tell("open", spot);
      },
    };
    const parts = made.get(file) ?? { saver, columns: new Columns(studio, saver, ways) };
    made.set(file, parts);
    return parts;
  }

  /** It stands above the file's text. @param {Child} why */
  function offerColumns(why) {
    const back = () => {
      asText = "";
      signals.tell("open", { path });
    };
    asText = path;
    fill(parent, element("div", { class: "strip keys" }, button("As two columns", back), why));
  }

  /** @param {number} [line] */
  async function read(line) {
    const [file, reading, { columns, saver }] = [path, ++readings, partsFor(path)];
    await saver.flush();
    try {
      const text = project.text(file);
      const view = await lanes.typing.ask("translating.read", { path: file }, { skip: closed });
      if (reading !== readings) return;
      if (text !== project.text(file)) return read(line);
      if (!parent.contains(columns.element)) fill(parent, columns.element);
      columns.show(view);
      if (line) columns.goTo(line);
      speak(view.code);
    } catch (error) {
      if (reading === readings) offerColumns(failure(studio, error));
    }
  }

  /** @param {Whereabouts} where */
  function open(where) {
    const before = path;
    path = !where.pack && isTranslation(where.path) && project.files.has(where.path) ? where.path : "";
    parent.hidden = !path;
    readings++;
    if (path !== asText) asText = "";
    if (!path) {
      if (where !== visited) speak(ORIGINAL);
      return fill(parent);
    }
    if (asText) return offerColumns(null);
    if (path !== before || !parent.querySelector(".columns"))
      fill(
        parent,
        element("div", { class: "columns padded" }, element("progress", { "aria-label": "Opening" })),
      );
    read(where.line);
  }

  signals.on("opened", open, closed);
  project.signals.on(
    "changed",
    ({ by }) => {
      if (path && !asText && by !== made.get(path)?.saver && project.files.has(path)) read();
    },
    closed,
  );
}
