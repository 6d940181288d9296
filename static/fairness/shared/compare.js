/**
 * Holds one spin's receipt against the versions of the slip that this browser kept.
 *
 * @typedef {import("../sentences.js").Sentence} Sentence
 * @typedef {object} KeptSlip
 * @property {string} id
 * @property {string} table
 * @property {string} anchor
 * @property {number} nonce
 * @property {string} serverSeedHash
 * @property {number} version
 * @property {{spot: string, stake: number}[]} bets
 * @property {boolean} [sent] By this browser.
 * @property {any} [acknowledgement]
 * @property {string} [refusal] The code that it was turned away with.
 * @property {string} [since] The player's own server seed's hash at the time, where an excerpt can start.
 */

import { gettext_lazy, inEnglish } from "../sentences.js";
import { amount } from "../verifier/fields.js";
import { reasonOf } from "../verifier/reasons.js";
import { describeBets } from "../witness/compare.js";

/** @type {(one: {bets: unknown}, other: {bets: unknown}) => boolean} */
export const haveSameBets = (one, other) => inEnglish(describeBets(one.bets)) === inEnglish(describeBets(other.bets));

/** @returns {KeptSlip | undefined} */
const newest = (/** @type {KeptSlip[]} */ slips) => slips.toSorted((a, b) => a.version - b.version).at(-1);

/** The versions that can have stood at an honest close: the last acknowledged, and any unanswered since. */
export function mayHaveStood(/** @type {KeptSlip[]} */ kept) {
  const least = newest(kept.filter((slip) => slip.acknowledgement))?.version ?? 0;
  return kept.filter(({ version, refusal }) => version >= least && !refusal);
}

/**
 * @param {KeptSlip[]} kept
 * @param {any} [ending] The payload of the spin's round or dropped slip.
 * @returns {Generator<Sentence>}
 */
export function* slipFaults(kept, ending) {
  const promised = newest(kept.filter((slip) => slip.acknowledgement));
  if (!promised) return;
  const ours = describeBets(promised.bets);
  if (!ending) {
    // A later, empty version may have reached the site though its answer never came back.
    if (mayHaveStood(kept).every(({ bets }) => bets.length)) {
      yield gettext_lazy("The site acknowledged %(ours)s, and has no receipt for it: the slip was lost.", { ours });
    }
    return;
  }
  const facts = { stated: describeBets(ending.bets), ours, played: ending.slip_version, version: promised.version };
  if (!(ending.slip_version >= promised.version)) {
    yield gettext_lazy(
      "The site took the older version %(played)s of your slip (%(stated)s), but had acknowledged version %(version)s (%(ours)s).",
      facts,
    );
  } else if (ending.slip_version === promised.version && !haveSameBets(ending, promised)) {
    yield gettext_lazy("Its bets are %(stated)s, but the site had acknowledged %(ours)s.", facts);
  }
}

/**
 * What is no fault, but could hide one.
 * @param {KeptSlip[]} kept
 * @param {any} ending
 * @param {(bets: KeptSlip["bets"]) => Promise<{number: number, due: number} | null>} settle
 * @returns {AsyncGenerator<Sentence>}
 */
export async function* slipNotes(kept, ending, settle) {
  const sent = kept.filter((slip) => slip.sent);
  if (ending && !sent.some((slip) => slip.version === ending.slip_version && haveSameBets(slip, ending))) {
    yield gettext_lazy(
      "This browser did not send version %(version)s of your slip (%(stated)s). It is yours if you played on another device.",
      { version: ending.slip_version, stated: describeBets(ending.bets) },
    );
  }
  const stood = ending?.slip_version ?? newest(kept.filter((slip) => slip.acknowledgement))?.version ?? 0;
  const unmet = sent.filter((slip) => slip.version > stood && !slip.acknowledgement);
  const passedOver = sent.filter((slip) => slip.version < stood && slip.refusal);
  for (const slip of [...passedOver, ...unmet].sort((a, b) => a.version - b.version)) {
    const facts = { ours: describeBets(slip.bets), reason: reasonOf(slip.refusal ?? "") };
    const what = slip.refusal
      ? gettext_lazy("The site turned away a slip with %(ours)s (%(reason)s).", facts)
      : gettext_lazy("The site left a slip with %(ours)s unanswered.", facts);
    const result = await settle(slip.bets);
    yield result
      ? gettext_lazy("%(what)s On %(number)s it would have returned %(due)s.", {
          what,
          number: result.number,
          due: amount(result.due),
        })
      : what;
  }
}
