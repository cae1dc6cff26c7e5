// What the page asks of its server over HTTP. An exported site has no server, and offers no room.

/** @import { Options, RoomInfo, View } from "../types.js" */
import { text } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";

const ANNOUNCEMENT = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=teban-rooms]"));
const PATIENCE_MS = 10_000;
const OWN_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

export const hasRooms = ANNOUNCEMENT !== null;

/** @param {string} path */
function addressOf(path) {
  return new URL(`${ANNOUNCEMENT?.content}${path}`, location.href);
}

/** @param {string} room */
export function roomAddress(room) {
  return `#/room/${room}`;
}

/**
 * The link that a friend opens. The host's own `localhost` would lead them nowhere.
 * @param {string} room
 */
export function invitation(room) {
  const shared = OWN_MACHINE.includes(location.hostname) && ANNOUNCEMENT?.dataset.address;
  return new URL(roomAddress(room), shared || location.href).href;
}

/** Whether an invitation would open only on this machine. */
export function isOwnMachineOnly() {
  return OWN_MACHINE.includes(new URL(invitation("")).hostname);
}

/** @param {string} room */
export function openSocket(room) {
  return new WebSocket(addressOf(`rooms/${room}/live?hello`).href.replace(/^http/, "ws"));
}

/**
 * @param {{ game: string, options: Options, clock: View["clock"], public: boolean }} room
 * @returns {Promise<{ id: string }>}
 */
export function createRoom(room) {
  return ask("rooms", room);
}

/**
 * @param {string} room
 * @param {string} name
 * @param {number} [seat]
 * @returns {Promise<{ seat: number, token: string }>}
 */
export function sit(room, name, seat) {
  return ask(`rooms/${room}/seats`, { name, seat });
}

/** @returns {Promise<{ rooms: RoomInfo[] }>} */
export function listRooms() {
  return ask("rooms");
}

/**
 * @param {string} path
 * @param {object} [body]
 * @throws {Refusal}
 */
async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reply = await fetch(addressOf(path), { ...(body && post), signal }).catch(() => undefined);
  const answer = await reply?.json().catch(() => undefined);
  if (reply?.ok && answer) return answer;
  const silence = text("The server is out of reach. Try again in a moment.");
  throw new Refusal(answer?.text ?? silence);
}
