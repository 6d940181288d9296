/** Holds the site's history against what this browser sent and was shown. */

import { gettext_lazy, inEnglish } from "../sentences.js";
import { whereIs } from "../verifier/check.js";
import { swapped } from "../verifier/draws.js";
import { amount } from "../verifier/fields.js";

/**
 * @typedef {object} Verdict
 * @property {number} sent The spins from this browser on the seeds just revealed.
 * @property {number} verified
 * @property {string[]} faults
 * @property {{id: string, number: number, staked: number}[]} foreign Rounds sent from elsewhere.
 * @property {string[]} notes What is no fault, but worth knowing.
 * @property {{faults: Sentence[], notes: Sentence[]}} sentences The same, not yet worded.
 */

export function payloadOf(receipt) {
  try {
    return JSON.parse(receipt.payload) ?? {};
  } catch {
    return {};
  }
}

export function describeBets(bets) {
  if (!Array.isArray(bets) || !bets.length) return gettext_lazy("no bet");
  return bets
    .map((bet) => gettext_lazy("%(amount)s on %(spot)s", { amount: amount(bet?.stake), spot: String(bet?.spot) }))
    .sort((a, b) => (inEnglish(a) < inEnglish(b) ? -1 : 1));
}

const placed = (where, what) => gettext_lazy("%(where)s: %(what)s", { where, what });

const sameReceipt = (a, b) => a?.payload === b?.payload && a?.signature === b?.signature;

function* pairFaults(pair, entry) {
  if (!entry) {
    yield gettext_lazy(
      "The site's history leaves out the server seed %(hash)s, which it had committed to.",
      { hash: pair.serverSeedHash },
    );
    return;
  }
  const { client_seed, next_server_seed_hash } = entry.payload;
  const where = whereIs({ position: entry.position, type: "rotation" });
  if (pair.promisedHash && pair.promisedHash !== pair.serverSeedHash) {
    yield placed(where, swapped(pair.promisedHash, pair.serverSeedHash));
  }
  if (client_seed !== pair.clientSeed) {
    const seeds = { stated: String(client_seed), ours: pair.clientSeed };
    const what = pair.promisedHash
      ? gettext_lazy('Its client seed is "%(stated)s", but this browser sent "%(ours)s".', seeds)
      : gettext_lazy('Its client seed is "%(stated)s", but this browser was shown "%(ours)s".', seeds);
    yield placed(where, what);
  } else if (next_server_seed_hash !== pair.nextHash) {
    yield placed(where, swapped(pair.nextHash, String(next_server_seed_hash)));
  } else if (pair.receipt && !sameReceipt(pair.receipt, entry.receipt)) {
    yield placed(where, gettext_lazy("It is not the receipt that this browser was given."));
  }
}

function* spinFaults(spin, entry) {
  if (!entry) {
    yield gettext_lazy("The site's history leaves it out, though this browser holds its receipt.");
    return;
  }
  const { payload } = entry;
  const [stated, ours] = [payload.bets, spin.bets].map(describeBets);
  if (inEnglish(stated) !== inEnglish(ours)) {
    yield gettext_lazy("Its bets are %(stated)s, but this browser sent %(ours)s.", { stated, ours });
  }
  if (payload.table !== spin.table) {
    yield gettext_lazy(
      "Its table is %(stated)s, but this browser played at %(ours)s.",
      { stated: String(payload.table), ours: spin.table },
    );
  } else if (spin.zeroRule && payload.zero_rule !== spin.zeroRule) {
    yield gettext_lazy(
      "Its zero rule is %(stated)s, but the table showed %(ours)s.",
      { stated: String(payload.zero_rule), ours: spin.zeroRule },
    );
  }
  if (payload.server_seed_hash !== spin.serverSeedHash) {
    yield gettext_lazy("Its server seed is not the one that the site had committed to.");
  } else if (spin.clientSeed && payload.client_seed !== spin.clientSeed) {
    yield gettext_lazy(
      'Its client seed is "%(stated)s", not this browser\'s "%(ours)s".',
      { stated: String(payload.client_seed), ours: spin.clientSeed },
    );
  }
  if (!spin.receipt) return;
  if (payload.number !== spin.number) {
    yield gettext_lazy(
      "Its number is %(stated)s, but this browser was shown %(ours)s.",
      { stated: String(payload.number), ours: spin.number },
    );
  } else if (payload.returned !== spin.returned) {
    yield gettext_lazy(
      "It returns %(stated)s, but this browser was shown %(ours)s.",
      { stated: amount(payload.returned), ours: amount(spin.returned) },
    );
  } else if (!sameReceipt(spin.receipt, entry.receipt)) {
    yield gettext_lazy("Its receipt is not the one that this browser was given.");
  }
}

/** Pair each spin with its round. One whose answer was lost takes a round with the same bets. */
function matchSpins(spins, rounds) {
  const unclaimed = new Map(rounds.map((entry) => [entry.payload.id, entry]));
  const claim = (spin, entry) => {
    unclaimed.delete(entry?.payload.id);
    return { spin, entry };
  };
  const matches = spins
    .filter((spin) => spin.round)
    .map((spin) => claim(spin, unclaimed.get(spin.round)));
  for (const spin of spins.filter((each) => !each.round)) {
    const entry = [...unclaimed.values()].find((each) => spinFaults(spin, each).next().done);
    if (entry) matches.push(claim(spin, entry));
  }
  return { matches, unclaimed: [...unclaimed.values()] };
}

/**
 * @param {Kept[]} kept The open records.
 * @param {{receipts: object[], skipped: number}} excerpt The site's history since the oldest.
 * @param {Report} report What the excerpt shows by itself.
 * @returns {{verdict: Verdict, done: Kept[], activeHash?: string}} `done` are the records that
 *   need no further check: all but those on the active server seed.
 */
export function compare(kept, excerpt, report) {
  const entries = excerpt.receipts.map((receipt, index) => ({
    receipt,
    payload: payloadOf(receipt),
    position: excerpt.skipped + index + 1,
  }));
  const changes = entries.filter(({ payload }) => ["rotation", "retirement"].includes(payload.type));
  const activeHash = changes.at(-1)?.payload.server_seed_hash;
  const done = kept.filter((record) => record.serverSeedHash !== activeHash);

  const faults = report.faults.map(({ place, sentence }) => placed(whereIs(place), sentence));
  const notes = report.interventions.map(({ place, sentence }) => placed(whereIs(place), sentence));
  const pairs = kept.filter((record) => record.kind === "pair");
  for (const pair of pairs) {
    const entry = changes.find(({ payload }) => payload.server_seed_hash === pair.serverSeedHash);
    faults.push(...pairFaults(pair, entry));
  }

  const rounds = entries.filter(
    ({ payload }) => payload.type === "round" && payload.server_seed_hash !== activeHash,
  );
  const { matches, unclaimed } = matchSpins(done.filter((record) => record.kind === "spin"), rounds);
  const redrawn = new Set(report.verified);
  let verified = 0;
  for (const { spin, entry } of matches) {
    const found = [...spinFaults(spin, entry)];
    const where = gettext_lazy("Round %(round)s", { round: String(spin.round ?? entry.payload.id) });
    faults.push(...found.map((what) => placed(where, what)));
    if (!found.length && redrawn.has(entry.position)) verified += 1;
  }

  const playedOn = new Set(matches.map(({ spin }) => spin.serverSeedHash));
  for (const pair of pairs.filter((each) => !each.promisedHash && playedOn.has(each.serverSeedHash))) {
    notes.push(
      gettext_lazy('The client seed "%(seed)s" was not chosen in this browser.', { seed: pair.clientSeed }),
      gettext_lazy("If you did not set it on another device, the site could have picked it to suit your bet."),
    );
  }
  const foreign = unclaimed.map(({ payload: { id, number, staked } }) => ({ id, number, staked }));
  const findings = { faults: faults.map(inEnglish), notes: notes.map(inEnglish), sentences: { faults, notes } };
  return { verdict: { sent: matches.length, verified, foreign, ...findings }, done, activeHash };
}
