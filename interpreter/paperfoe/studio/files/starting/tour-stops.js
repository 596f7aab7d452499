// What the tour says and shows. Its bot is the template `dice-table`.

/** @import { Studio } from "../types.js" */

/**
 * @typedef {object} Stop
 * @property {string} title
 * @property {string} say
 * @property {string} place The id of the part that it speaks of.
 * @property {(studio: Studio) => void} prepare
 * @property {(studio: Studio) => void} [help] Does what the stop asks of the designer.
 */

const FILE = "turn.rules";

/**
 * The designer may have changed anything, so words that are not found are passed over.
 * @param {Studio} studio
 * @param {string} words
 */
function point({ project, signals }, words) {
  const lines = project.text(FILE)?.split("\n") ?? [];
  const at = lines.findIndex((line) => line.includes(words));
  signals.tell("open", at < 0 ? { path: FILE } : { path: FILE, line: at + 1 });
}

/**
 * @param {Studio} studio
 * @param {string} old
 * @param {string} words
 */
function rewrite(studio, old, words) {
  const text = studio.project.text(FILE);
  if (text) studio.project.change([[FILE, text.replace(old, words)]]);
  point(studio, words);
}

/** @param {string} name @returns {Stop["prepare"]} */
const showing = (name) => (studio) => studio.signals.tell("panel", name);

/** @type {Stop[]} */
export const STOPS = [
  {
    title: "This is a whole bot",
    say: "A band of raiders: what they know, a table to roll on, and the steps of their turn. It is your own copy, so change anything. Rest the pointer on a name, such as `loot`, to be told what it is.",
    place: "text",
    prepare: (studio) => studio.signals.tell("open", { path: FILE }),
  },
  {
    title: "Play it",
    say: "This is the page that your players will get. Answer the raiders' question. The rules that they used light up in the text, and their order leads to its line.",
    place: "side",
    prepare: showing("try"),
  },
  {
    title: "Change it while you play",
    say: 'In the line `say "{result.order}"`, type `Horns sound!` just inside the first quote. The game keeps its place, and the order changes. There is no Save button: every edit is kept at once.',
    place: "text",
    prepare(studio) {
      showing("try")(studio);
      point(studio, "{result.order}");
    },
    help: (studio) => rewrite(studio, '"{result.order}', '"Horns sound! {result.order}'),
  },
  {
    title: "Make a mistake",
    say: "Change `add 1 to loot` to `add 1 to lot`. The problem appears under the text, in words, with a button that mends it. Press that button.",
    place: "problems",
    prepare: (studio) => point(studio, "add 1 to lo"),
    help: (studio) => rewrite(studio, "add 1 to loot", "add 1 to lot"),
  },
  {
    title: "Tables are also grids",
    say: "Press `Open as a grid`, beside the table. Each row shows its chance, and you can paste cells from a spreadsheet. Change `3-4` to `3`, and paperfoe finds that a 4 has no row. Then change it back.",
    place: "text",
    prepare: (studio) => point(studio, "table action"),
  },
  {
    title: "Keep a turn that you like",
    say: "Play a turn to its end, and press `Keep this turn`. It becomes an example, which warns you if a later edit changes what the bot does there.",
    place: "side",
    prepare: showing("try"),
  },
  {
    title: "Find out if it is fair",
    say: "Here are your examples, proofs and exact odds. Open `Who wins?` to have a thousand games played for you, and to find the `loot_to_win` that makes the game even.",
    place: "side",
    prepare: showing("know"),
  },
  {
    title: "Give it to players",
    say: "Make a link, a web site for phones, or a sheet to print. Your players install nothing.",
    place: "side",
    prepare: showing("publish"),
  },
  {
    title: "You can always go back",
    say: "History has your earlier versions. That is the tour. Next, the tutorial builds a bot from nothing, in about half an hour: press `All bots`, and then `Follow the tutorial`.",
    place: "side",
    prepare: showing("history"),
  },
];
