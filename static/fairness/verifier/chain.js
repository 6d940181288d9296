/** Each receipt names the one before it, and the head names the last. */

import { gettext_lazy } from "../sentences.js";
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
        gettext_lazy("It does not follow the receipt before it: one was left out, moved or replaced."),
      );
    }
  }

  /** @param {Fields} head @param {number} count */
  end(head, count) {
    if (head.text("type") !== "head") throw new Faulty("head", gettext_lazy("A receipt stands in the head's place."));
    this.#checkEnvelope(head);
    const signed = head.integer("count");
    if (signed !== count) {
      const why =
        count < signed
          ? gettext_lazy("The site signed for %(signed)s receipts, and the file has %(count)s: it was cut short.", { signed, count })
          : gettext_lazy("The site signed for %(signed)s receipts, and the file has %(count)s: some were added.", { signed, count });
      throw new Faulty("head", why);
    }
    if (head.optionalText("last") !== this.#last && this.#last !== undefined) {
      throw new Faulty("head", gettext_lazy("The last receipt is not the one that the site signed for."));
    }
  }

  #checkEnvelope(payload) {
    if (payload.integer("version") !== VERSION) {
      throw new Faulty("malformed", gettext_lazy("Its version is not %(version)s.", { version: VERSION }));
    }
    this.#player ??= payload.text("player");
    if (payload.text("player") !== this.#player) {
      throw new Faulty("chain", gettext_lazy("It belongs to another player."));
    }
  }
}
