// The page of a site.

import { keepOffline } from "./editions.js";
import { SiteLink } from "./link.js";
import { fillPage } from "./standalone.js";

const link = new SiteLink(new Worker("worker.js", { type: "module" }));
fillPage(link);
keepOffline(() => link.announceEdition());
