/**
 * The player's slip for one spin: sends each change, and knows which version stands.
 *
 * A seat never outlives its spin, and sends only what the player has just done. So nothing is bet
 * for someone who is away, or by a link that brings chips along.
 *
 * @typedef {{spot: string, stake: number}[]} Bets
 * @typedef {{version: number, bets: Bets}} Version
 */

import { api, newKey, Refusal } from "../../casino/api.js";
import { ownPrefix } from "../../casino/belongings.js";
import { gettext } from "../../casino/words.js";
import { keepAnswer, keepRefusal, keepSent } from "../../fairness/shared/witness.js";
import { warn } from "../table/croupier.js";
import { emit, facts, find, spinning, table } from "../table/page.js";
import * as slip from "../table/slip.js";
import { sound } from "../table/sound.js";
import { openWindow } from "../table/windows.js";

/** A change is sent again sooner than a question, as the countdown does not wait. */
const [CHANGE_PATIENCE, PATIENCE] = [4000, 10_000];
const BETWEEN_CHANGES = 200;
const BETWEEN_ATTEMPTS = 600;
/** After this, a change that could not be sent is no longer the player's wish. */
const STILL_WANTED = 30_000;
/** How far another server's clock, or the public state, may lag. */
const LAG = 2500;

const path = `shared-tables/${facts.slug}/slip/`;
/** Tells the player's other tabs at this table that the slip has changed. */
export const tabs = new BroadcastChannel(ownPrefix + path);
const pause = (/** @type {number} */ time) => new Promise((resolve) => setTimeout(resolve, time));

/** @type {(one: Bets, other: Bets) => boolean} */
export const sameBets = (one, other) =>
  one.length === other.length &&
  one.every(({ spot, stake }) => other.some((bet) => bet.spot === spot && bet.stake === stake));

/** @type {(bets: Bets, spot: string) => number} */
export const stakeOn = (bets, spot) => bets.find((bet) => bet.spot === spot)?.stake ?? 0;

/** @returns {Bets} The chips that the table's rules have passed, without those only guessed at. */
function checkedBets() {
  const stakes = slip.readStakes(find("#slip [name=slip]").value);
  return Object.entries(stakes).map(([spot, stake]) => ({ spot, stake }));
}

/** @returns {Promise<{slip: any, round: any} | undefined>} Nothing, if no answer came or the last slip still waits. */
export async function askSeat() {
  if (!facts.signedIn) return { slip: null, round: null };
  const answer = await api("GET", path, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => undefined);
  return answer?.unplayed ? undefined : answer;
}

export class Seat {
  /** @type {Version} What the site has acknowledged. */
  standing = { version: 0, bets: [] };
  /** @type {Version | null} What was sent and never answered, and so may stand too. */
  unanswered = null;
  isClosed = false;
  /** Whether the layout has gone on to the next spin, which a late answer must then leave alone. */
  hasLeft = false;
  /** @type {number | null} When the player last changed something that is not on yet. */
  #wantedAt = null;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {{bets: Bets, until: number}[]} Versions that the public totals may still count. */
  #lately = [];
  #version = 0;
  /** The version that the public totals last seemed to lack. */
  #doubted = 0;
  #wasLate = false;
  #hasLooked = false;
  #feed;
  #known;

  /** @param {import("./feed.js").Feed} feed The seat is for the spin that is open now. */
  constructor(feed) {
    const { spin, chain } = /** @type {import("./feed.js").State} */ (feed.state);
    this.#feed = feed;
    this.spin = spin;
    this.chain = chain;
    this.hash = spin.server_seed_hash;
    // No slip can stand before the spin opens, and a whole table asks at that moment.
    this.#hasLooked = feed.until(spin.opens_at) > 0;
    this.#known = this.#hasLooked ? Promise.resolve() : this.look();
  }

  /** @returns {"empty" | "held" | "sending" | "on"} Held chips wait for the player to press Bet. */
  get status() {
    if (this.unanswered) return "sending";
    if (sameBets(slip.bets(), this.standing.bets)) return this.standing.bets.length ? "on" : "empty";
    return this.#wantedAt === null && this.#hasLooked ? "held" : "sending";
  }

  /** The most of everyone's total on a spot that can be this player's. */
  ownShare(/** @type {string} */ spot) {
    return Math.max(...[this.standing, ...this.#stillCounted()].map(({ bets }) => stakeOn(bets, spot)));
  }

  #stillCounted() {
    return this.#lately.filter(({ until }) => until > performance.now());
  }

  /**
   * Take in a poll's answer. Totals that lack the player's chips mean a change on another device.
   * @param {import("./feed.js").State} state
   */
  update({ spin, chain }) {
    Object.assign(this, { spin, chain });
    const { version, bets } = this.standing;
    const isMissing = bets.some(({ spot, stake }) => (spin.stakes[spot] ?? 0) < stake);
    if (!isMissing || version === this.#doubted || this.#stillCounted().length) return;
    this.#doubted = version;
    this.look();
  }

  /** The player has changed the layout, or pressed Bet. */
  want(at = Date.now()) {
    this.#wantedAt = at;
  }

  /** Send nothing more until the player acts again. */
  hold() {
    this.#wantedAt = null;
    emit("table-changed");
  }

  send() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
      emit("table-changed");
    });
  }

  /** Learn what stands, which another tab or a lost answer may have changed. */
  async look() {
    const [version, answer] = [this.#version, await askSeat()];
    this.#hasLooked = true;
    // A change that is under way has the newer answer.
    if (answer && !this.isClosed && version === this.#version && !(version && this.#sending)) this.#adopt(answer.slip);
    emit("table-changed");
  }

  #adopt(/** @type {any} */ found) {
    this.unanswered = null;
    const isForThisSpin = found && JSON.parse(found.acknowledgement.payload).server_seed_hash === this.hash;
    if (!isForThisSpin || found.version <= this.standing.version) return;
    this.#stand(found);
    if (this.#wantedAt === null) this.#showStanding();
  }

  /** No more bets: wait for a change that is under way, and take back what did not make it. */
  async close() {
    if (this.isClosed) return;
    this.isClosed = true;
    const wasWanted = this.#wantedAt !== null;
    await this.#sending;
    if (this.hasLeft) return;
    if (this.unanswered) {
      this.#takeBack(gettext("No answer came to your last change. These are the chips last known to be on."));
    } else if (this.#wasLate) {
      // "No more bets" has just cleared the notice.
      warn(this.#tooLate(), { always: true });
    } else if (!sameBets(slip.bets(), this.standing.bets)) {
      this.#takeBack(wasWanted ? this.#tooLate() : gettext("Those chips were not on, so they were not played."));
    }
  }

  async #sendAll() {
    await this.#known;
    while (!this.isClosed && this.#wantedAt !== null) {
      const bets = checkedBets();
      const early = this.#feed.until(this.spin.opens_at);
      if (!this.unanswered && sameBets(bets, this.standing.bets)) {
        // An edit that the rules have yet to pass is sent when they have.
        if (!("busy" in table.dataset)) this.#wantedAt = null;
        return;
      }
      if (Date.now() - this.#wantedAt > STILL_WANTED) this.hold();
      else if (early > 0) await pause(Math.min(early, BETWEEN_ATTEMPTS));
      else await this.#put(bets);
    }
  }

  async #put(/** @type {Bets} */ bets) {
    const { unanswered } = this;
    const sent = unanswered && sameBets(bets, unanswered.bets) ? unanswered : { version: ++this.#version, bets };
    const offer = { ...sent, ...this.#terms() };
    const body = { ...sent, server_seed_hash: this.hash, client_seed: this.chain.client_seed ? undefined : newKey() };
    this.#lately.push({ bets, until: performance.now() + LAG });
    keepSent(offer);
    let answer;
    try {
      answer = await api("PUT", path, { body, signal: AbortSignal.timeout(CHANGE_PATIENCE) });
    } catch (error) {
      const isRefused = error instanceof Refusal && error.status < 500 && error.status !== 429;
      const isEarly = isRefused && error.code === "no_more_bets" && this.#feed.until(this.spin.opens_at) > -LAG;
      if (isRefused && !isEarly) {
        // A refusal says nothing about an attempt before it.
        if (sent !== unanswered) keepRefusal(offer, error.code);
        return this.#refuse(error);
      }
      if (!isEarly) this.unanswered = sent;
      return this.isClosed || pause(BETWEEN_ATTEMPTS);
    }
    const changesTheCount = !answer.bets.length || !this.standing.bets.length;
    this.#stand(answer);
    tabs.postMessage(answer.version);
    if (changesTheCount) this.#feed.poll();
    if (!sameBets(answer.bets, bets)) {
      this.#takeBack(gettext("Your chips were changed in another window. These are the ones that are on."));
    }
    emit("table-changed");
    return this.isClosed || pause(BETWEEN_CHANGES);
  }

  #terms() {
    return { table: facts.slug, anchor: this.chain.anchor, nonce: this.spin.nonce, serverSeedHash: this.hash };
  }

  #stand(/** @type {any} */ answer) {
    this.#lately.push({ bets: this.standing.bets, until: performance.now() + LAG });
    this.standing = { version: answer.version, bets: answer.bets };
    this.unanswered = null;
    this.#version = Math.max(this.#version, answer.version);
    keepAnswer({ ...this.standing, ...this.#terms() }, answer.acknowledgement);
    emit("slip-on", { slip: answer });
  }

  #refuse(/** @type {Refusal} */ refusal) {
    if (refusal.code === "not_signed_in") {
      this.hold();
      return void openWindow("sign-in");
    }
    const isLate = refusal.code === "no_more_bets";
    this.#wasLate = isLate;
    this.#takeBack(isLate ? this.#tooLate() : refusal.message, refusal.code === "insufficient_funds");
    if (isLate) return void this.#feed.poll();
    if (this.unanswered) this.look();
    // This brings up a reality check that is due, as after a private table's refusal.
    if (!spinning()) emit("spin-end", { round: null });
    emit("refused", refusal.details);
  }

  #tooLate() {
    return this.standing.bets.length
      ? gettext("Too late: your last change was not taken. These chips are on.")
      : gettext("Too late: your chips were not taken, and nothing is staked.");
  }

  #takeBack(/** @type {string} */ words, cashier = false) {
    if (this.hasLeft) return;
    this.#wantedAt = null;
    this.#showStanding();
    warn(words, { always: true, cashier });
    sound("refusal");
  }

  #showStanding() {
    showBets(this.standing.bets);
  }
}

/** Make the layout show just these. */
export function showBets(/** @type {Bets} */ bets) {
  if (sameBets(slip.bets(), bets) && !("busy" in table.dataset)) return;
  slip.replace(slip.textOf(bets));
  find("#odds").replaceChildren();
  if (!spinning()) slip.edit("look");
}
