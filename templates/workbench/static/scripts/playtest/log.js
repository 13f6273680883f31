// The page of a game log in the folder.

import { showReplay } from "./replay.js";

const place = document.getElementById("replay");
showReplay(place, "/playtest/log", { file: place.dataset.file }, true);
