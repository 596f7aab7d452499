// The studio as `paperfoe studio` serves it.

import { startStudio } from "../shell/studio.js";
import { connect } from "./connection.js";
import { folderShelf } from "./shelf.js";

startStudio({ name: "local", shelf: folderShelf, connect });
