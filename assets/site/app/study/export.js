/** @import { Board } from "./board.js" */
/** @import { Text } from "../types.js" */
import { chips, commandButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { download, fill, h } from "../core/dom.js";
import { ExportedFile } from "../core/engine.js";
import { text, textIn, tr } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { addressOfLink, copy, DOWNLOAD, fileName } from "../play/share.js";

/** A text box takes many seconds to lay out a book, so more bytes than this are only downloaded. */
const MOST_SHOWN = 500_000;

/** @type {Record<string, { label: Text | string, ending: string, type: string }>} */
const FORMATS = {
  json: { label: "Teban", ending: "json", type: "application/json" },
  link: { label: text("Link"), ending: "txt", type: "text/plain" },
  sgf: { label: "SGF", ending: "sgf", type: "application/x-go-sgf" },
  lib: { label: "RenLib", ending: "lib", type: "application/octet-stream" },
  psq: { label: "Piskvork", ending: "psq", type: "application/octet-stream" },
  moves: { label: textIn("format", "Moves"), ending: "txt", type: "text/plain" },
  svg: { label: text("Diagram"), ending: "svg", type: "image/svg+xml" },
};

/** @param {Board} board */
export function openExport(board) {
  const match = board.match();
  const write = (/** @type {string} */ format) => {
    if (format === "link") {
      return { bytes: new TextEncoder().encode(addressOfLink(board.link())), notes: [] };
    }
    const file = new ExportedFile(match, format);
    return { notes: file.notes(), bytes: file.intoBytes() };
  };
  const title = text("Export");
  const contents = h("textarea", { rows: 8, readonly: true, "aria-label": title, onfocus: () => contents.select() });
  const notes = h("p.muted", { role: "status" });
  const actions = h("footer");
  const choose = (/** @type {string} */ format) => {
    const { ending, type } = FORMATS[format];
    try {
      const written = write(format);
      const isShown = format !== "lib" && written.bytes.length <= MOST_SHOWN;
      contents.value = isShown ? new TextDecoder().decode(written.bytes) : "";
      contents.hidden = !isShown;
      fill(notes, written.notes.map(tr).join("; "));
      const save = commandButton(DOWNLOAD, () => download(fileName(match, ending), written.bytes, type), "primary");
      /** @type {import("../core/controls.js").Command} */
      const copying = { id: "copy", label: text("Copy"), icon: "link" };
      fill(actions, isShown && commandButton(copying, () => copy(contents)), save);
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
  openDialog(title, chips("format", text("Format"), choices, "json", choose), contents, notes, actions);
}
