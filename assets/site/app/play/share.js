/** @import { Match } from "../core/engine.js" */
/** @import { Command } from "../core/controls.js" */
/** @import { LocalSitting } from "./local.js" */
/** @import { Panel } from "./panels.js" */
import { commandButton, field } from "../core/controls.js";
import { download, h } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { go } from "../core/router.js";
import { studyAddress } from "./saved.js";

/** @type {Command} */
export const DOWNLOAD = { id: "download", label: text("Download"), icon: "download" };
/** @type {Command} */
export const COPY = { id: "copy-link", label: text("Copy link"), icon: "link" };

/** @type {Command} */
const ANALYSE = { id: "analyse", label: text("Analyse"), icon: "chart" };

/**
 * @param {LocalSitting} sitting
 * @returns {Panel}
 */
export function sharePanel(sitting) {
  const draw = (/** @type {AbortSignal} */ signal) => {
    const address = h("input", { readonly: true, name: "link", onfocus: () => address.select() });
    sitting.watch(() => (address.value = addressOfLink(sitting.match.intoSharedLink())), signal);
    const about = text("The link holds the whole game and opens at this move. The file opens in the terminal too.");
    return h(
      "div.stacked",
      {},
      field(text("Link to this game"), address),
      h(
        "div.row",
        {},
        commandButton(COPY, () => copy(address)),
        commandButton(DOWNLOAD, () => downloadRecord(sitting.match)),
        commandButton(ANALYSE, () => go(studyAddress(sitting.saved))),
      ),
      h("p.muted", {}, about),
    );
  };
  return { id: "share", label: text("Share"), draw };
}

/**
 * The address at which this site opens a record's link.
 * @param {string} link
 */
export function addressOfLink(link) {
  return new URL(`#${link}`, location.href).href;
}

/** @param {Match} match */
export function downloadRecord(match) {
  download(fileName(match, "json"), match.record());
}

/**
 * @param {Match} match
 * @param {string} ending
 */
export function fileName(match, ending) {
  return `${match.view().game}-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.${ending}`;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} address */
export async function copy(address) {
  try {
    await navigator.clipboard.writeText(address.value);
    notify(text("Copied."));
  } catch {
    address.focus();
    notify(text("Copy the selected text."));
  }
}
