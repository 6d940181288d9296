/** Each receipt names the one before it, and the head names the last. */

import { Faulty } from "./fields.js";
import { VERSION } from "./reading.js";

export class Chain {
  #player = null;
  /** The hash that the next receipt must name, or undefined where there is no telling. */
  #last = null;

  /** Pass over a receipt that is faulty or not at hand, so that the next is not blamed for it. */
  skip() {
    this.#last = undefined;
  }

  /** @param {string} hash Of the payload. @param {Fields} payload */
  follow(hash, payload) {
    const expected = this.#last;
    this.#last = hash;
    this.#checkEnvelope(payload);
    if (payload.optionalText("previous") !== expected && expected !== undefined) {
      throw new Faulty(
        "chain",
        "It does not follow the receipt before it: one was left out, moved or replaced.",
      );
    }
  }

  /** @param {Fields} head @param {number} count */
  end(head, count) {
    if (head.text("type") !== "head") throw new Faulty("head", "A receipt stands in the head's place.");
    this.#checkEnvelope(head);
    const signed = head.integer("count");
    if (signed !== count) {
      const why = count < signed ? "it was cut short" : "some were added";
      throw new Faulty("head", `The site signed for ${signed} receipts, and the file has ${count}: ${why}.`);
    }
    if (head.optionalText("last") !== this.#last && this.#last !== undefined) {
      throw new Faulty("head", "The last receipt is not the one that the site signed for.");
    }
  }

  #checkEnvelope(payload) {
    if (payload.integer("version") !== VERSION) {
      throw new Faulty("malformed", `Its version is not ${VERSION}.`);
    }
    this.#player ??= payload.text("player");
    if (payload.text("player") !== this.#player) {
      throw new Faulty("chain", "It belongs to another player.");
    }
  }
}
