// What `pack.yaml` tells players, as fields, and a reminder to raise the version.

import { button, element, fill, message } from "play/dom.js";
import { MANIFEST } from "../keeping/names.js";
import { areSame, asBytes } from "../keeping/versions.js";
import { complain } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { following } from "./following.js";

/** @import { Details } from "../declarations/publishing.js" */
/** @import { Content, Files } from "../keeping/types.js" */
/** @import { Requests } from "../types.js" */
/** @import { Publisher } from "./publisher.js" */
/** @typedef {Requests["publishing.with_detail"]["given"]["key"]} Key */

const PAUSE = 150;
/** @type {{key: Key, label: string, placeholder?: string, help?: string}[]} */
const FIELDS = [
  { key: "title", label: "Title" },
  { key: "description", label: "Description", placeholder: "Which game is it for, and what does it play?" },
  { key: "version", label: "Version" },
  { key: "authors", label: "Made by", placeholder: "Your name" },
  { key: "license", label: "Licence", placeholder: "Such as CC0" },
  { key: "name", label: "Short name", help: "Saves and add-ons go by this." },
];
/** These are written only when they are finished, since half of one is a mistake. */
const WHOLE = ["version", "name"];

/** @param {Publisher} publisher */
export function detailsPart(publisher) {
  const { studio } = publisher;
  const { project, lanes } = studio;
  const trouble = element("div", { class: "outcome" });
  const reminder = element("div", { class: "outcome", role: "status" });
  const fields = FIELDS.map(fieldFor);
  const all = element(
    "div",
    { class: "details", hidden: true },
    fields.map(({ box }) => box),
  );
  let writing = Promise.resolve();

  /** @param {(typeof FIELDS)[number]} field */
  function fieldFor({ key, label, placeholder, help }) {
    const [id, notes] = [`publish-${key}`, `publish-${key}-notes`];
    const attributes = { id, placeholder, dir: "auto", autocomplete: "off", "aria-describedby": notes };
    const input = key === "description" ? element("textarea", attributes) : element("input", attributes);
    const said = element("div", { id: notes, class: "soft", "aria-live": "polite" });
    /** @param {string} words */
    const refuse = (words) => {
      input.ariaInvalid = words ? "true" : null;
      fill(said, words ? message(words, { class: "bad" }) : help);
    };
    refuse("");
    input.addEventListener(WHOLE.includes(key) ? "change" : "input", () =>
      write(key, input.value).then(
        () => refuse(""),
        (error) => (error instanceof Refusal ? refuse(inFull(error)) : complain(error)),
      ),
    );
    const box = element("div", { class: key }, element("label", { for: id }, label), input, said);
    return { key, input, refuse, box };
  }

  /**
   * In turn, and again if the file has been edited meanwhile.
   * @param {Key} key
   * @param {string} value
   */
  function write(key, value) {
    const written = writing.then(async () => {
      let manifest, text;
      do {
        manifest = project.text(MANIFEST);
        text = await lanes.typing.ask("publishing.with_detail", { manifest: manifest ?? "", key, value });
      } while (manifest !== project.text(MANIFEST));
      project.change([[MANIFEST, text]], { by: all });
    });
    writing = written.catch(() => {});
    return written;
  }

  /**
   * @param {Details} details
   * @param {Files | undefined} published
   */
  function remind({ version, next_version, published: earlier }, published) {
    if (!published || earlier !== version || !differ(published, project.files)) return fill(reminder);
    const words = `You have changed the bot since you published version ${version}. A new number lets players tell the two apart.`;
    const raise = button(`Raise it to ${next_version}`, () => write("version", next_version).catch(complain));
    fill(reminder, element("div", { class: "card stack reminder" }, element("p", {}, words), raise));
  }

  const redraw = following(studio, publisher.isShown, PAUSE, async (outdated) => {
    try {
      const files = (await project.marked("published"))?.files;
      await writing;
      const earlier = files?.get(MANIFEST);
      const given = {
        manifest: project.text(MANIFEST) ?? "",
        published: typeof earlier === "string" ? earlier : null,
      };
      const details = await lanes.typing.ask("publishing.details", given, { skip: outdated });
      if (outdated.aborted) return;
      for (const { key, input, refuse } of fields) {
        if (input === document.activeElement || input.value === details[key]) continue;
        input.value = details[key];
        refuse("");
      }
      all.hidden = false;
      fill(trouble);
      remind(details, files);
    } catch (error) {
      if (outdated.aborted) return;
      all.hidden = true;
      const words = message("They will see what `pack.yaml` says, once its mistakes are mended.");
      fill(trouble, error instanceof Refusal ? words : failure(studio, error));
      fill(reminder);
    }
  });
  publisher.signals.on("published", redraw);
  return { fields: [all, trouble], reminder };
}

/** @param {Refusal} refusal */
const inFull = ({ troubles: [{ message, hint }] }) => [message, hint].filter(Boolean).join(" ");

/**
 * In anything that players get, but for what these fields change.
 * @param {Files} one
 * @param {Files} other
 */
function differ(one, other) {
  const paths = [...one.keys(), ...other.keys()].filter(
    (path) => path !== MANIFEST && !/(^|\/)\./.test(path),
  );
  return paths.some((path) => !areSame(held(one.get(path)), held(other.get(path))));
}

/** @param {Content | undefined} content */
const held = (content) => (content === undefined ? null : { bytes: asBytes(content) });
