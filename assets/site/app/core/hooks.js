// Where a module adds itself to the page. Import it from features.js.

/** @import { Game, Options, Text } from "../types.js" */
/** @import { Start } from "./engine.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Session } from "../play/session.js" */

/**
 * @typedef {object} Panel A tab beside the table.
 * @property {string} id
 * @property {Text} label
 * @property {(session: Session) => boolean} [appliesTo]
 * @property {(session: Session) => boolean} [leads] Whether it is open until the person picks another.
 * @property {(session: Session, signal: AbortSignal) => Node} draw Called when the tab is picked;
 *   `signal` aborts when it is left.
 */

/**
 * @typedef {object} Command A button.
 * @property {string} id
 * @property {Text} label
 * @property {IconName} icon
 */

export const hooks = {
  /** @type {(Command & { run: () => void })[]} Buttons at the top of every screen. */
  navigation: [],
  /** @type {Panel[]} */
  panels: [],
  /** @type {(Command & { run: (session: Session) => void })[]} Buttons beside the result of a game. */
  afterGame: [],
  /** @type {((game: Game) => Node | false)[]} More to show under a game on the home screen. */
  homeLinks: [],
  /** @type {((start: Start) => void)[]} Called before a new game starts, and may change how. */
  beforeStart: [],
  /** @type {((game: Game) => Options)[]} Options that stand in for a game's defaults in the new-game form. */
  defaults: [],
  /** @type {((session: Session) => string | undefined)[]} The stored memory, for an opponent that learns. */
  lend: [],
  /** @type {((session: Session, signal: AbortSignal) => void)[]} Called when a game comes on screen. */
  shown: [],
  /** @type {((session: Session) => void)[]} Called once for each game that is played to its end here. */
  finished: [],
};
