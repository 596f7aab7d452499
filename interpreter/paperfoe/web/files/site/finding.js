// Finds the games that were stored under another address or name. Nothing can prove that such a game is this
// bot's, since strangers may share a host and a name. So the player is asked, and gets a copy.

import { described, progressOf } from "./games.js";
import { SETTINGS } from "./settings.js";
import { alone, earlierWith, otherStorages, PATH, store, stored } from "./store.js";

/** @import { OtherStorage } from "./store.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Act, Play, StoredGames } from "./types.js" */

/** @param {Play} play */
export async function offerFoundGame({ act, setNotice }) {
  const answered = (await stored("answered")) ?? [];
  const likely = (await otherStorages()).filter(
    (other) => other.save && !answered.includes(other.name) && isLikelyOurs(other),
  );
  const [other] = likely;
  if (!other?.save) return;
  const { save } = other;
  const settle = async () => {
    await store({ answered: [...answered, ...likely.map(({ name }) => name)] }).catch(console.warn);
    setNotice("found", null);
  };
  const take = async () => {
    if (!(await resume(save, act)).ok) return;
    await alone(async () => store({ earlier: await earlierWith(other.earlier ?? []) })).catch(console.warn);
    await settle();
  };
  setNotice("found", (speech) => {
    const { tr } = speech;
    const [bot, game] = [
      origin(other, speech),
      described({ ...progressOf(save), when: other.played }, speech),
    ];
    return {
      words: tr("This browser has a game of {bot}. {game}. It is also listed under More.", { bot, game }),
      buttons: { [tr("Go on with it")]: take, [tr("No thanks")]: settle },
    };
  });
}

/**
 * @param {Act} act
 * @param {Speech} speech
 * @returns {Promise<StoredGames>}
 */
export async function listGames(act, speech) {
  const own = (await stored("earlier")) ?? [];
  const earlier = own.map((game) => ({
    ...game,
    ...progressOf(game.save),
    resume: () => resume(game.save, act),
    remove: () => alone(async () => store({ earlier: await earlierWith([], game.save) })),
  }));
  const others = await otherStorages();
  const likelyFirst = [...others.filter(isLikelyOurs), ...others.filter((other) => !isLikelyOurs(other))];
  const listed = new Set(own.map(({ save }) => save));
  const elsewhere = likelyFirst.flatMap((other) =>
    [{ save: other.save ?? "", when: other.played }, ...(other.earlier ?? [])]
      .filter(({ save }) => save && !listed.has(save) && listed.add(save))
      .map((game) => ({
        ...game,
        ...progressOf(game.save),
        from: origin(other, speech),
        resume: () => resume(game.save, act),
      })),
  );
  return { earlier, elsewhere };
}

/** @param {OtherStorage} other */
const isLikelyOurs = ({ path, pack, title }) =>
  path === PATH || pack === SETTINGS.pack || title === SETTINGS.title;

/** @type {(other: OtherStorage, speech: Speech) => string} */
const origin = ({ path, pack, title }, { tr }) =>
  path === PATH
    ? tr("{pack}, which was at this address before", { pack })
    : tr("{title}, from {path}", { title: title ?? pack, path });

/**
 * @param {string} save
 * @param {Act} act
 */
const resume = (save, act) => act({ do: "import", save, renamed: true });
