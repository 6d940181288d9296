/**
 * Asks for one spin until the server answers. The key stays the same, so there is only one round.
 *
 * @typedef {{key: string, bets: {spot: string, stake: number}[], hash?: string, at: number}} Spin
 */

import { api, newKey, Refusal } from "../../casino/api.js";
import { afterRefusal, afterSpin, beforeSpin } from "../../fairness/witness.js";
import { memory } from "./memory.js";
import { facts } from "./page.js";

const PATIENCE = 10_000;
const LONGEST_PAUSE = 5000;
/** After this, a spin that may never have reached the server is no longer the player's wish. */
const STILL_WANTED = 60_000;
const UNKNOWN = {
  code: "busy",
  message: "No answer came, so that spin may or may not have been played. Your history will show.",
};

const kept = memory("sessionStorage", `spin:${document.body.dataset.player}:${facts.slug}`);

/** @returns {Spin} */
export const newSpin = (/** @type {Spin["bets"]} */ bets) => ({ key: newKey(), bets, at: Date.now() });

/** @returns {Spin | null} The spin that this tab was waiting for when it was reloaded. */
export function unansweredSpin() {
  const spin = kept.read();
  kept.write(null);
  return spin && Date.now() - spin.at < STILL_WANTED ? spin : null;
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
  const { key, bets } = spin;
  const hash = spin.hash ?? (await beforeSpin({ table: facts.slug, zeroRule: facts.zeroRule, bets, key }));
  kept.write({ ...spin, hash });
  try {
    const round = await insist({ body: { bets, server_seed_hash: hash ?? undefined }, key }, onSilence);
    await afterSpin({ key, round });
    return round;
  } catch (refusal) {
    await afterRefusal({ key, code: refusal.code });
    throw refusal;
  } finally {
    kept.write(null);
  }
}

/** @type {(request: {body: object, key: string}, onSilence: () => void) => Promise<any>} */
async function insist(request, onSilence) {
  const began = Date.now();
  for (let attempt = 0; ; attempt += 1) {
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
    if (Date.now() - began >= STILL_WANTED) throw new Refusal(503, UNKNOWN);
  }
}
