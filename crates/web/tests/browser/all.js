// The tests share one browser, so they run in one process.

import "./games.test.js";
import "./learning.test.js";
import "./library.test.js";
import "./openings.test.js";
import "./playing.test.js";
import "./starting.test.js";
import "./slips.test.js";
import "./keeping.test.js";
import "./storage.test.js";
import "./phones.test.js";
import "./sitting.test.js";
import "./clocks.test.js";
import "./terminal.test.js";
import "./study.test.js";
import "./files.test.js";
import "./access.test.js";
import "./site.test.js";
import "./download.test.js";
import "./firefox.test.js";
import "./extras.test.js";
import "./rooms.test.js";
import "./frozen.test.js";
