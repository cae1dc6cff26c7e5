/** @import { Text } from "../types.js" */

/** A request that changed nothing, with the cause in the player's words. */
export class Refusal extends Error {
  /** @param {Text} text */
  constructor(text) {
    super(text.en);
    this.text = text;
  }

  /**
   * The engine throws the JSON of a text; anything else is a fault, and stays as it is.
   * @param {unknown} thrown
   */
  static from(thrown) {
    return typeof thrown === "string" ? new Refusal(JSON.parse(thrown)) : thrown;
  }
}
