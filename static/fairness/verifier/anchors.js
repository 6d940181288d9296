/** Follows the seed of each shared round and dropped slip to its chain's signed anchor. */

import { drawer, sha256 } from "../draw.js";
import { gettext_lazy } from "../sentences.js";
import { otherNumber } from "./draws.js";
import { amount, Faulty, Fields } from "./fields.js";
import { VERSION } from "./reading.js";
import { reasonOf } from "./reasons.js";

const CHAIN_LENGTH = 10_000;

/**
 * @typedef {object} Followed A chain, as far as it has been checked.
 * @property {string} table
 * @property {string | null} clientSeed
 * @property {string} provedHash The `server_seed_hash` of the last spin, so that no link is hashed twice.
 * @property {number} provedNonce
 * @property {number} leastNonce
 */

export class Anchors {
  /** @type {Map<string, Fields>} */
  #listed = new Map();
  /** @type {Map<string, Followed>} */
  #chains = new Map();
  #keyring;

  /**
   * @param {{check: (receipt: Fields) => Promise<void>}} keyring
   * @param {unknown[]} [chains]
   */
  constructor(keyring, chains = []) {
    this.#keyring = keyring;
    for (const chain of chains) this.add(chain);
  }

  /** Note a chain. It is checked when a receipt names it. */
  add(/** @type {unknown} */ chain) {
    const fields = new Fields(chain);
    this.#listed.set(fields.text("anchor"), fields);
  }

  /**
   * Check a receipt's draw. Rejects with `Faulty`.
   * @param {Fields} payload
   * @returns {Promise<number | null>} Its number, if its seed is revealed.
   */
  async follow(payload, { mayBeSecret = false } = {}) {
    const [chain, nonce] = [await this.#chainOf(payload.text("anchor")), payload.integer("nonce")];
    if (payload.text("table") !== chain.table) {
      throw new Faulty("anchor", gettext_lazy("Its anchor was signed for another table."));
    }
    if (nonce < chain.leastNonce || nonce >= CHAIN_LENGTH) {
      const why = gettext_lazy("Its nonce of %(nonce)s is repeated, out of order, or not in a chain.", { nonce });
      throw new Faulty("nonce", why);
    }
    chain.leastNonce = nonce + 1;

    const hash = payload.text("server_seed_hash");
    let link = hash;
    for (let step = chain.provedNonce; step < nonce; step += 1) link = await sha256(link);
    if (link !== chain.provedHash) {
      throw new Faulty("anchor", gettext_lazy("Its server seed does not lead to the chain's signed anchor."));
    }
    Object.assign(chain, { provedHash: hash, provedNonce: nonce });
    const clientSeed = payload.text("client_seed");
    if (clientSeed !== chain.clientSeed) throw new Faulty("seeds", gettext_lazy("Its client seed is not the chain's."));

    if (mayBeSecret && payload.optionalText("server_seed") === null) return null;
    const seed = payload.text("server_seed");
    if ((await sha256(seed)) !== hash) {
      throw new Faulty("commitment", gettext_lazy("Its server seed does not match its commitment %(hash)s.", { hash }));
    }
    const draw = await drawer(seed);
    const [{ number }, stated] = [await draw(clientSeed, nonce), payload.integer("number")];
    if (number !== stated) throw new Faulty("number", otherNumber(stated, number));
    return number;
  }

  /**
   * Check a dropped slip's receipt, and say what the slip would have returned.
   * @param {Fields} payload
   * @param {{wouldReturn: (slip: Fields, number: number | null) => number | null}} payouts
   */
  async followDropped(payload, payouts) {
    const reason = payload.text("reason");
    const number = await this.follow(payload, { mayBeSecret: reason === "seeds_retired" });
    const due = payouts.wouldReturn(payload, number);
    const facts = { staked: amount(payload.integer("staked")), reason: reasonOf(reason) };
    return due === null
      ? gettext_lazy("A slip of %(staked)s was dropped (%(reason)s). Its seed was never revealed.", facts)
      : gettext_lazy("A slip of %(staked)s was dropped (%(reason)s). On %(number)s it would have returned %(due)s.", {
          ...facts,
          number,
          due: amount(due),
        });
  }

  /** @returns {Promise<Followed>} */
  async #chainOf(/** @type {string} */ anchor) {
    const [known, listed] = [this.#chains.get(anchor), this.#listed.get(anchor)];
    if (known) return known;
    if (!listed) throw new Faulty("anchor", gettext_lazy("The file has no signed anchor for its chain."));
    try {
      const chain = await this.#checked(listed);
      this.#chains.set(anchor, chain);
      return chain;
    } catch (error) {
      if (!(error instanceof Faulty)) throw error;
      throw new Faulty("anchor", gettext_lazy("Its chain's statement is faulty. %(why)s", { why: error.sentence }));
    }
  }

  /** @returns {Promise<Followed>} */
  async #checked(/** @type {Fields} */ chain) {
    const signed = chain.part("statement");
    await this.#keyring.check(signed);
    const said = Fields.parse(signed.text("payload"));
    const [version, type] = [said.integer("version"), said.text("type")];
    const differs = (/** @type {string} */ name) => said.optionalText(name) !== chain.optionalText(name);
    if (version !== VERSION || type !== "chain" || ["anchor", "announcement"].some(differs)) {
      throw new Faulty("anchor", gettext_lazy("It is about something else."));
    }
    const [table, clientSeed] = [said.text("table"), chain.optionalText("client_seed")];
    return { table, clientSeed, provedHash: said.text("anchor"), provedNonce: 0, leastNonce: 0 };
  }
}
