// What every page does: it watches for the server stopping, and shows the problems that scripts meet.

import "./chooser.js";
import { showProblem } from "./notices.js";
import { Problem, ServerStopped, watchServer } from "./server.js";

watchServer();

// A screen's script need not catch these. A stopped server has its banner already.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) showProblem(event.reason);
  if (event.reason instanceof Problem || event.reason instanceof ServerStopped) event.preventDefault();
});
