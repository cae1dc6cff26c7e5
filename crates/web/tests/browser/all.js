// The tests share one browser, so they run in one process.

import "./games.test.js";
import "./playing.test.js";
import "./keeping.test.js";
import "./study.test.js";
import "./access.test.js";
import "./site.test.js";
import "./firefox.test.js";
import "./extras.test.js";
import "./frozen.test.js";
