/** Follows the seeds through a history, and draws each round again once its seed is revealed. */

import { drawer, sha256 } from "../draw.js";
import { gettext_lazy } from "../sentences.js";

export class Draws {
  /** The positions of the rounds that were drawn again. */
  redrawn = [];
  #active = null;
  #usedHashes = new Set();
  #blame;
  #fromStart;

  /**
   * @param {(place: Place, kind: string, message: Sentence) => void} blame
   * @param {boolean} fromStart False where the first rotation reveals a seed from before.
   */
  constructor(blame, fromStart) {
    this.#blame = blame;
    this.#fromStart = fromStart;
  }

  /** The positions of the rounds whose seed is still secret. */
  get waiting() {
    return this.#active?.claims.map((claim) => claim.place.position) ?? [];
  }

  /** @param {Place} place @param {Fields} payload */
  async changeSeeds(place, payload) {
    const old = this.#active;
    const hash = payload.text("server_seed_hash");
    const clientSeed = payload.text("client_seed");
    const nextHash = payload.text("next_server_seed_hash");
    const revealed = payload.optionalText("revealed_server_seed");

    if (old) await this.#reveal(place, old, revealed);
    else if (revealed !== null && this.#fromStart) {
      this.#blame(place, "commitment", gettext_lazy("It reveals a seed that had no commitment."));
    }
    if (old && place.type === "rotation" && hash !== old.nextHash) {
      this.#blame(place, "next_seed", swapped(old.nextHash, hash));
    } else if (this.#usedHashes.has(hash)) {
      this.#blame(place, "next_seed", gettext_lazy("It makes a server seed active for a second time."));
    }
    this.#usedHashes.add(hash);
    this.#active = { hash, clientSeed, nextHash, nonce: 0, claims: [] };
  }

  /** @param {Place} place @param {Fields} payload */
  play(place, payload) {
    const claim = { place, nonce: payload.integer("nonce"), number: payload.integer("number") };
    const pair = this.#active;
    if (!pair || payload.text("server_seed_hash") !== pair.hash) {
      this.#blame(place, "seeds", gettext_lazy("Its server seed is not the active one."));
      return;
    }
    if (claim.nonce !== pair.nonce) {
      const nonces = { stated: claim.nonce, due: pair.nonce };
      const why =
        claim.nonce > pair.nonce
          ? gettext_lazy("Its nonce is %(stated)s, not %(due)s: a nonce was skipped, or a round left out.", nonces)
          : gettext_lazy("Its nonce is %(stated)s, not %(due)s: a nonce was repeated.", nonces);
      this.#blame(place, "nonce", why);
    }
    pair.nonce = claim.nonce + 1;
    if (payload.text("client_seed") === pair.clientSeed) pair.claims.push(claim);
    else this.#blame(place, "seeds", gettext_lazy("Its client seed is not the one set at the rotation."));
  }

  async #reveal(place, { hash, clientSeed, claims }, serverSeed) {
    if (serverSeed === null || (await sha256(serverSeed)) !== hash) {
      const why = claims.length
        ? gettext_lazy(
            "The revealed seed does not match its commitment %(hash)s. No round on it is proved, from round %(round)s on.",
            { hash, round: claims[0].place.round },
          )
        : gettext_lazy("The revealed seed does not match its commitment %(hash)s.", { hash });
      this.#blame(place, "commitment", why);
      return;
    }
    const draw = await drawer(serverSeed);
    for (const claim of claims) {
      const { number } = await draw(clientSeed, claim.nonce);
      this.redrawn.push(claim.place.position);
      if (number !== claim.number) {
        this.#blame(claim.place, "number", otherNumber(claim.number, number));
      }
    }
  }
}

export const swapped = (promised, used) =>
  gettext_lazy(
    "The next server seed was swapped: the site had committed to %(promised)s, and made %(used)s active.",
    { promised, used },
  );

export const otherNumber = (stated, drawn) =>
  gettext_lazy("Its number is %(stated)s, but its seeds give %(drawn)s.", { stated, drawn });
