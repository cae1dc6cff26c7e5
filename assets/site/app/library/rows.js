// A game of the library, as a row with its picture and its buttons.

/** @import { Listed } from "../types.js" */
/** @import { Saved } from "../play/saved.js" */
import { cover, image } from "../art/index.js";
import { commandButton, field } from "../core/controls.js";
import { confirmFirst, openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { Match } from "../core/engine.js";
import { formatTime, text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { go } from "../core/router.js";
import { addressOf, deleteSaved, findSaved, isInMemoryOnly, saveAgain, studyAddress } from "../play/saved.js";
import { DOWNLOAD, downloadRecord } from "../play/share.js";
import { REVIEW, review, studyMatch } from "../study/routes.js";
import { openFromCollection, savedOf } from "./shelves.js";

const THUMBNAIL_GAP_MS = 16;
const DELETE = text("Delete");
const TITLE = text("Title");
const NOT_SAVED = text("Not saved: it goes when this tab does");
const HAS_COMMENTS = text("Has comments");
const IS_REVIEWED = text("Reviewed");

/**
 * Shows a game on the analysis board.
 * @param {Listed} listed
 * @param {{ review?: boolean, ply?: number }} [how]
 */
export async function studyListed(listed, how) {
  const saved = savedOf(listed);
  if (saved) go(studyAddress(saved));
  else studyMatch(await openFromCollection(listed), { ...how, isBorrowed: true });
}

let thumbnails = Promise.resolve();

/**
 * A page of diagrams at once would freeze the page, so each waits for the one before.
 * @param {string} picture
 */
function drawThumbnail(picture) {
  const frame = h("div.cover");
  thumbnails = thumbnails.then(async () => {
    if (!frame.isConnected) return;
    frame.append(image(picture));
    await new Promise((resolve) => setTimeout(resolve, THUMBNAIL_GAP_MS));
  });
  return frame;
}

/** @param {Listed} listed */
export function drawListed(listed) {
  const { game, title, players, result, verdict, facts, picture, hasComments, isReviewed } = listed;
  const saved = savedOf(listed);
  const sign = (/** @type {"comment" | "chart"} */ name, /** @type {typeof TITLE} */ label) =>
    h("span.sign-of", { role: "img", "aria-label": label, title: label, "data-sign": name }, icon(name));
  const words = [
    h("b", {}, title, hasComments && sign("comment", HAS_COMMENTS), isReviewed && sign("chart", IS_REVIEWED)),
    h("span", {}, saved?.study && !saved.result ? text("Analysis, {ply} steps", { ply: saved.ply }) : result),
    saved && isInMemoryOnly(saved) && h("span.problem", {}, NOT_SAVED),
    h(
      "small",
      {},
      [players, facts, saved && !tr(facts) ? formatTime(saved.updated) : ""].map(tr).filter(Boolean).join(" · "),
    ),
  ];
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    return studyListed(listed);
  };
  const link = h("a", saved ? { href: addressOf(saved) } : { href: "#/games", onclick }, words);
  const buttons = saved
    ? drawButtons(saved)
    : commandButton(REVIEW, () => studyListed(listed, { review: true }), "plain wordless");
  return h(
    "li.box",
    { "data-verdict": verdict },
    picture ? drawThumbnail(picture) : h("div.cover", {}, cover(game)),
    link,
    h("div.row-buttons", {}, buttons),
  );
}

/** @param {Saved} saved */
function drawButtons(saved) {
  const erase = async () => {
    if (await confirmFirst(text("Delete this game?"), DELETE)) deleteSaved(saved.id);
  };
  const download = () => downloadRecord(Match.load((findSaved(saved.id) ?? saved).link));
  return [
    commandButton(REVIEW, () => review(saved), "plain wordless"),
    commandButton({ id: "rename", label: TITLE, icon: "edit" }, () => rename(saved), "plain wordless"),
    commandButton(DOWNLOAD, download, "plain wordless"),
    commandButton({ id: "delete", label: DELETE, icon: "trash" }, erase, "plain wordless"),
  ];
}

/** @param {Saved} listed */
function rename(listed) {
  const saved = findSaved(listed.id) ?? listed;
  const match = Match.load(saved.link);
  const before = match.view().title ?? "";
  const box = h("input", { name: "title", value: before, autofocus: true });
  const form = h(
    "form.stacked",
    { method: "dialog" },
    field(TITLE, box),
    h("footer", {}, h("button.primary", { "data-command": "confirm" }, text("Done"))),
  );
  // However the dialog is left, what was typed stays.
  openDialog(TITLE, form).addEventListener("close", () => {
    match.setTag("title", box.value.trim());
    if (box.value.trim() !== before) saveAgain(match, saved, { keepDate: true });
  });
}
