// The page of `paperfoe play --web`.

import { serverLink } from "./link.js";
import { fillPage } from "./standalone.js";

fillPage(serverLink("talk"));
