// The studio as a site, which `paperfoe studio -o` writes.

import { startStudio } from "../shell/studio.js";
import { connect } from "./connection.js";
import { pyodide } from "./pyodide.js";
import { browserShelf } from "./shelf.js";
import { keepStudio } from "./updates.js";

keepStudio(
  new Promise((onStarted) => {
    startStudio({ name: "static", shelf: browserShelf, connect: () => connect(onStarted), pyodide });
  }),
);
