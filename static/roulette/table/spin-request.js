/**
 * Asks for one spin until the server answers. The key stays the same, so there is only one round.
 *
 * @typedef {{key: string, bets: {spot: string, stake: number}[], hash?: string, at: number}} Spin
 */

import { api, newKey, Refusal } from "../../casino/api.js";
import { gettext } from "../../casino/words.js";
import { afterRefusal, afterSpin, beforeSpin } from "../../fairness/witness.js";
import { memory } from "./memory.js";
import { facts, interruptions } from "./page.js";

const PATIENCE = 10_000;
const LONGEST_PAUSE = 5000;
/** After this, a spin that may never have reached the server is no longer the player's wish. */
const STILL_WANTED = 60_000;
export const UNKNOWN = {
  code: "busy",
  message: gettext("No answer came, so that spin may or may not have been played. The table will say which as soon as it can."),
};

const kept = memory("sessionStorage", `spin:${facts.slug}`);

/** @returns {Spin} */
export const newSpin = (/** @type {Spin["bets"]} */ bets) => ({ key: newKey(), bets, at: Date.now() });

/** @type {Spin | null} Also held here, as storage may be blocked. */
let unanswered = kept.read();

function keep(/** @type {Spin | null} */ spin) {
  unanswered = spin;
  kept.write(spin);
}

/** The spin whose answer this tab has not had, on this page or before a reload. */
export const unansweredSpin = () => unanswered;

export const isStillWanted = (/** @type {Spin} */ spin) => Date.now() - spin.at < STILL_WANTED;

/** @type {(spin: Spin, round: any) => void} The round is null if the spin was not played. */
export function learnFate({ key }, round) {
  keep(null);
  if (round) afterSpin({ key, round });
}

/**
 * @param {Spin} spin
 * @param {() => void} onSilence Called each time that an answer fails to come.
 * @returns {Promise<any>} The round. Rejects with a `Refusal`.
 */
export async function requestSpin(spin, onSilence) {
  try {
    return await witnessed(spin, onSilence);
  } catch (refusal) {
    if (refusal.code !== "seeds_changed") throw refusal;
    return await witnessed(newSpin(spin.bets), onSilence);
  }
}

/** @type {typeof requestSpin} */
async function witnessed(spin, onSilence) {
  const [{ key, bets }, asked] = [spin, interruptions];
  const sentBefore = key === unanswered?.key;
  const hash = spin.hash ?? (await beforeSpin({ table: facts.slug, zeroRule: facts.zeroRule, bets, key }));
  keep({ ...spin, hash });
  try {
    const request = { body: { bets, server_seed_hash: hash ?? undefined }, key };
    const round = await insist(request, onSilence, () => asked === interruptions, sentBefore);
    keep(null);
    await afterSpin({ key, round });
    return round;
  } catch (refusal) {
    // A spin that was given up is asked about from now on, and never sent again.
    keep(refusal.code === "busy" ? { ...spin, at: 0 } : null);
    await afterRefusal({ key, code: refusal.code });
    throw refusal;
  }
}

/** @type {(request: {body: object, key: string}, onSilence: () => void, wanted: () => boolean, sentBefore?: boolean) => Promise<any>} */
async function insist(request, onSilence, wanted, sentBefore = false) {
  const began = Date.now();
  for (let attempt = sentBefore ? 1 : 0; ; attempt += 1) {
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      return await api("POST", `tables/${facts.slug}/spins/`, { ...request, signal });
    } catch (error) {
      // A throttled retry says nothing about the attempt before it.
      const unknown = error.status >= 500 || (attempt && error.status === 429);
      // Nor does one that comes after the sign-in has ended, and asking again would not help.
      if (attempt && error.status === 403) throw new Refusal(503, UNKNOWN);
      if (error instanceof Refusal && !unknown) throw error;
    }
    onSilence();
    const pause = Math.min(300 * 2 ** attempt, LONGEST_PAUSE);
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (Date.now() - began >= STILL_WANTED || !wanted()) throw new Refusal(503, UNKNOWN);
  }
}
