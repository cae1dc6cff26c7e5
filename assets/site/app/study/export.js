/** @import { Desk } from "./desk.js" */
/** @import { Text } from "../types.js" */
import { chips, commandButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { download, fill, h } from "../core/dom.js";
import { call } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { copy, DOWNLOAD, fileName } from "../play/share.js";

/** @type {Record<string, { label: Text | string, ending: string, type: string }>} */
const FORMATS = {
  json: { label: "Teban", ending: "json", type: "application/json" },
  link: { label: text("Link", "リンク", "链接"), ending: "txt", type: "text/plain" },
  sgf: { label: "SGF", ending: "sgf", type: "application/x-go-sgf" },
  psq: { label: "Piskvork", ending: "psq", type: "application/octet-stream" },
  moves: { label: text("Moves", "手順", "着法"), ending: "txt", type: "text/plain" },
  svg: { label: text("Diagram", "棋譜図", "棋谱图"), ending: "svg", type: "image/svg+xml" },
};

/** @param {Desk} desk */
export function openExport(desk) {
  const match = desk.match();
  const write = (/** @type {string} */ format) =>
    format === "link"
      ? { text: new URL(`#${match.link()}`, location.href).href, notes: [] }
      : call("writeFile", match, format);
  const title = text("Export", "書き出す", "导出");
  const contents = h("textarea", { rows: 8, readonly: true, "aria-label": title, onfocus: () => contents.select() });
  const notes = h("p.muted", { role: "status" });
  const actions = h("footer");
  const choose = (/** @type {string} */ format) => {
    const { ending, type } = FORMATS[format];
    try {
      const written = write(format);
      contents.value = written.text;
      fill(notes, written.notes.map(tr).join("; "));
      const save = commandButton(DOWNLOAD, () => download(fileName(match, ending), written.text, type), "primary");
      fill(
        actions,
        commandButton({ id: "copy", label: text("Copy", "コピー", "复制"), icon: "link" }, () => copy(contents)),
        save,
      );
    } catch (error) {
      contents.value = "";
      fill(notes, explain(error));
      fill(actions);
    }
  };
  const choices = Object.entries(FORMATS).map(
    ([id, { label }]) => /** @type {[string, Text | string]} */ ([id, label]),
  );
  choose("json");
  openDialog(title, chips("format", text("Format", "形式", "格式"), choices, "json", choose), contents, notes, actions);
}
