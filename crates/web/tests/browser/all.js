// The tests share one browser, so they run in one process.

import "./games.test.js";
