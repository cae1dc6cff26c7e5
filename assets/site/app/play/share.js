/** @import { Match } from "../core/engine.js" */
/** @import { Command } from "../core/hooks.js" */
import { commandButton, field } from "../core/controls.js";
import { download, h } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";

/** @type {Command} */
export const DOWNLOAD = { id: "download", label: text("Download", "ダウンロード", "下载"), icon: "download" };
/** @type {Command} */
const COPY = { id: "copy-link", label: text("Copy link", "リンクをコピー", "复制链接"), icon: "link" };

hooks.panels.push({
  id: "share",
  label: text("Share", "共有", "分享"),
  draw: (session, signal) => {
    const address = h("input", { readonly: true, name: "link", onfocus: () => address.select() });
    session.watch(() => (address.value = new URL(`#${session.match.link()}`, location.href).href), signal);
    const about = text(
      "The link holds the whole game and opens at this move. The file opens in the terminal too.",
      "リンクには対局全体が入っていて、この局面で開きます。ファイルはターミナル版でも開けます。",
      "链接包含整局内容，打开后即是当前局面。下载的文件也可以在终端版中打开。",
    );
    return h(
      "div.stacked",
      {},
      field(text("Link to this game", "この対局へのリンク", "本局链接"), address),
      h(
        "div.row",
        {},
        commandButton(COPY, () => copy(address)),
        commandButton(DOWNLOAD, () => downloadRecord(session.match)),
      ),
      h("p.muted", {}, about),
    );
  },
});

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
    notify(text("Copied.", "コピーしました。", "已复制。"));
  } catch {
    address.focus();
    notify(text("Copy the selected text.", "選択された部分をコピーしてください。", "请复制已选中的文字。"));
  }
}
