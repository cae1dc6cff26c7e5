// What a person does in a room.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";

/**
 * Makes a room with the first seat, and gives its fragment.
 * @param {Visitor} host
 * @param {string} game
 * @param {{ clock?: string, isPublic?: boolean }} [how]
 */
export async function makeRoom(host, game, { clock, isPublic } = {}) {
  await host.visit();
  await host.command("friend");
  await host.click(`[data-command=new-room][data-game=${game}]`);
  await (await host.see("dialog input[name=name]")).type("<b>Ann</b>");
  if (clock) await host.click(`dialog .chip:has(input[value="${clock}"])`);
  if (isPublic) await host.click("dialog .checkbox ::-p-text(lobby)");
  await host.command("start");
  await host.see(".gathering svg.code");
  return new URL(await host.page.$eval("input[name=invitation]", (input) => input.value)).hash;
}

/**
 * @param {Visitor} guest
 * @param {string} name
 */
export async function join(guest, name) {
  await (await guest.see(".gathering input[name=name]")).type(name);
  await guest.command("join");
  await guest.see(".play");
}

/**
 * Plays a move, and waits until it shows on one's own table.
 * @param {Visitor} visitor
 * @param {string} id
 */
export async function play(visitor, id) {
  await visitor.page.bringToFront();
  await visitor.see(".table[data-live]");
  const before = await visitor.ply();
  for (let tries = 0; tries < 30 && (await visitor.ply()) === before; tries += 1)
    await visitor.click(`[data-move="${id}"][data-legal]`);
  assert.ok((await visitor.ply()) > before, `${id} was not played`);
}
