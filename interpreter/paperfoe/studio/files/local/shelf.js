// The bots in the folder that the server was started on.

import { packedFiles, unpackedFiles } from "../keeping/content.js";
import { post } from "./posting.js";

/** @type {import("../keeping/types.js").Shelf} */
export const folderShelf = {
  list: async () =>
    (await (await post("shelf/list", {})).json()).map((/** @type {string} */ folder) => ({ folder })),
  read: async (folder) => unpackedFiles(await (await post("shelf/read", { folder })).json()),
  create: async (folder, files) => (await post("shelf/create", { folder, files: packedFiles(files) })).json(),
};
