// The bots of this page. They last only as long as it does.

/** @type {Map<string, import("../keeping/types.js").Files>} */
const bots = new Map();

/** @type {import("../keeping/types.js").Shelf} */
export const browserShelf = {
  list: async () => [...bots.keys()].map((folder) => ({ folder })),
  read: async (folder) =>
    bots.get(folder) ?? Promise.reject(new Error(`There is no bot \`${folder}\` here.`)),
  async create(wanted, files) {
    let folder = wanted;
    for (let number = 2; bots.has(folder); number++) folder = `${wanted}-${number}`;
    bots.set(folder, files);
    return folder;
  },
};
