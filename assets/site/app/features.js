// Each of these modules adds its own routes and hooks when it is imported. Tabs and buttons appear in this order.

import "./play/move-list.js";
import "./play/rules.js";
import "./extras/memory.js";
import "./extras/odds.js";
import "./extras/table.js";
import "./play/statistics.js";
import "./play/share.js";
import "./play/routes.js";
import "./pages/home.js";
import "./pages/library.js";
import "./pages/settings.js";
import "./study/routes.js";
