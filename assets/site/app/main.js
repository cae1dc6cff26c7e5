import "./features.js";
import { h } from "./core/dom.js";
import { loadEngine } from "./core/engine.js";
import { text } from "./core/i18n.js";
import { report } from "./core/notices.js";
import { startRouter } from "./core/router.js";
import { applySettings, onSetting } from "./core/settings.js";
import { guardDoubleTaps } from "./core/taps.js";
import { drawNavigation } from "./pages/navigation.js";
import { acceptDropAndPaste } from "./play/open.js";

applySettings();
try {
  await loadEngine();
  drawNavigation();
  onSetting("language", drawNavigation);
  acceptDropAndPaste();
  guardDoubleTaps();
  addEventListener("unhandledrejection", (event) => report(event.reason));
  startRouter();
  keepForOffline();
} catch (error) {
  const advice = text("The games could not be loaded. Check the connection, or update the browser, and reload.");
  document.querySelector("#screen")?.replaceChildren(h("div.empty", {}, h("h1", {}, advice), h("p", {}, `${error}`)));
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  } catch {
    // Plain HTTP and some private windows have no service workers; the page works online all the same.
  }
}
