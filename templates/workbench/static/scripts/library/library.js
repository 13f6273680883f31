// The library screen. Its address holds all that it shows: each control changes that, and the page follows.

import { workDialogs } from "../shared/forms.js";
import { workTabs } from "../shared/tabs.js";
import { workActions } from "./actions.js";
import { workFilters } from "./filters.js";
import { workResults } from "./results.js";
import { followAddress } from "./state.js";

workDialogs();
workFilters();
workResults();
workActions();
workTabs(followAddress);
addEventListener("popstate", followAddress);
followAddress();
