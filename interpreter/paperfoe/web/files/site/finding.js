// Finds the games that were stored under another address or name. Nothing can prove that such a game is this
// bot's, since strangers may share a host and a name. So the player is asked, and gets a copy.

import { described } from "./games.js";
import { SETTINGS } from "./settings.js";
import { alone, earlierWith, otherShelves, PATH, store, stored } from "./store.js";

/** @import { OtherShelf } from "./store.js" */
/** @import { Act, Play, StoredGames } from "./types.js" */

/** @param {Play} play */
export async function offerFoundGame({ act, setNotice }) {
  const answered = (await stored("answered")) ?? [];
  const likely = (await otherShelves()).filter(
    (shelf) => shelf.save && !answered.includes(shelf.name) && isLikelyOurs(shelf),
  );
  const [shelf] = likely;
  if (!shelf?.save) return;
  const { save } = shelf;
  const settle = async () => {
    await store({ answered: [...answered, ...likely.map(({ name }) => name)] }).catch(console.warn);
    setNotice("found", null);
  };
  const take = async () => {
    if (!(await resume(save, act)).ok) return;
    await alone(async () => store({ earlier: await earlierWith(shelf.earlier ?? []) })).catch(console.warn);
    await settle();
  };
  const game = described({ save, when: shelf.played });
  setNotice("found", {
    words: `This browser has a game of ${origin(shelf)}. ${game}. It is also listed under More.`,
    buttons: { "Go on with it": take, "No thanks": settle },
  });
}

/**
 * @param {Act} act
 * @returns {Promise<StoredGames>}
 */
export async function listGames(act) {
  const own = (await stored("earlier")) ?? [];
  const earlier = own.map((game) => ({
    ...game,
    resume: () => resume(game.save, act),
    remove: () => alone(async () => store({ earlier: await earlierWith([], game.save) })),
  }));
  const shelves = await otherShelves();
  const likelyFirst = [...shelves.filter(isLikelyOurs), ...shelves.filter((shelf) => !isLikelyOurs(shelf))];
  const listed = new Set(own.map(({ save }) => save));
  const elsewhere = likelyFirst.flatMap((shelf) =>
    [{ save: shelf.save ?? "", when: shelf.played }, ...(shelf.earlier ?? [])]
      .filter(({ save }) => save && !listed.has(save) && listed.add(save))
      .map((game) => ({ ...game, from: origin(shelf), resume: () => resume(game.save, act) })),
  );
  return { earlier, elsewhere };
}

/** @param {OtherShelf} shelf */
const isLikelyOurs = ({ path, pack, title }) =>
  path === PATH || pack === SETTINGS.pack || title === SETTINGS.title;

/** @param {OtherShelf} shelf */
const origin = ({ path, pack, title }) =>
  path === PATH ? `${pack}, which was at this address before` : `${title ?? pack}, from ${path}`;

/**
 * @param {string} save
 * @param {Act} act
 */
const resume = (save, act) => act({ do: "import", save, renamed: true });
