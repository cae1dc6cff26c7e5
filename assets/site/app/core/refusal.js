/** @import { Text } from "../types.js" */

/** A request that changed nothing, with the cause in the player's words. */
export class Refusal extends Error {
  /** @param {Text} text */
  constructor(text) {
    super(text.en);
    this.text = text;
  }
}
