// Each of these modules adds its routes when it is imported.

import "./extras/memory.js";
import "./extras/odds.js";
import "./extras/table.js";
import "./learn/page.js";
import "./library/page.js";
import "./play/routes.js";
import "./pages/home.js";
import "./rooms/routes.js";
import "./study/routes.js";
