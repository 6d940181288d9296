/** Holds the site's history against what this browser sent and was shown. */

import { nameOf } from "../verifier/check.js";
import { swapped } from "../verifier/draws.js";
import { amount } from "../verifier/fields.js";

/**
 * @typedef {object} Verdict
 * @property {number} sent The spins from this browser on the seeds just revealed.
 * @property {number} verified
 * @property {string[]} faults
 * @property {{id: string, number: number, staked: number}[]} foreign Rounds sent from elsewhere.
 * @property {string[]} notes What is no fault, but worth knowing.
 */

function payloadOf(receipt) {
  try {
    return JSON.parse(receipt.payload) ?? {};
  } catch {
    return {};
  }
}

function describeBets(bets) {
  const each = Array.isArray(bets) ? bets.map((bet) => `${amount(bet?.stake)} on ${bet?.spot}`) : [];
  return each.sort().join(", ") || "no bet";
}

const sameReceipt = (a, b) => a?.payload === b?.payload && a?.signature === b?.signature;

function* pairFaults(pair, entry) {
  if (!entry) {
    yield `The site's history leaves out the server seed ${pair.serverSeedHash}, which it had committed to.`;
    return;
  }
  const { client_seed, next_server_seed_hash } = entry.payload;
  const where = `Receipt ${entry.position} (rotation)`;
  if (pair.promisedHash && pair.promisedHash !== pair.serverSeedHash) {
    yield `${where}: ${swapped(pair.promisedHash, pair.serverSeedHash)}`;
  }
  if (client_seed !== pair.clientSeed) {
    const how = pair.promisedHash ? "sent" : "was shown";
    yield `${where}: Its client seed is "${client_seed}", but this browser ${how} "${pair.clientSeed}".`;
  } else if (next_server_seed_hash !== pair.nextHash) {
    yield `${where}: ${swapped(pair.nextHash, next_server_seed_hash)}`;
  } else if (pair.receipt && !sameReceipt(pair.receipt, entry.receipt)) {
    yield `${where}: It is not the receipt that this browser was given.`;
  }
}

function* spinFaults(spin, entry) {
  if (!entry) {
    yield "The site's history leaves it out, though this browser holds its receipt.";
    return;
  }
  const { payload } = entry;
  if (describeBets(payload.bets) !== describeBets(spin.bets)) {
    yield `Its bets are ${describeBets(payload.bets)}, but this browser sent ${describeBets(spin.bets)}.`;
  }
  if (payload.table !== spin.table) {
    yield `Its table is ${payload.table}, but this browser played at ${spin.table}.`;
  } else if (spin.zeroRule && payload.zero_rule !== spin.zeroRule) {
    yield `Its zero rule is ${payload.zero_rule}, but the table showed ${spin.zeroRule}.`;
  }
  if (payload.server_seed_hash !== spin.serverSeedHash) {
    yield "Its server seed is not the one that the site had committed to.";
  } else if (spin.clientSeed && payload.client_seed !== spin.clientSeed) {
    yield `Its client seed is "${payload.client_seed}", not this browser's "${spin.clientSeed}".`;
  }
  if (!spin.receipt) return;
  if (payload.number !== spin.number) {
    yield `Its number is ${payload.number}, but this browser was shown ${spin.number}.`;
  } else if (payload.returned !== spin.returned) {
    yield `It returns ${amount(payload.returned)}, but this browser was shown ${amount(spin.returned)}.`;
  } else if (!sameReceipt(spin.receipt, entry.receipt)) {
    yield "Its receipt is not the one that this browser was given.";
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

  const faults = report.faults.map(({ place, message }) => `${nameOf(place)}: ${message}`);
  const notes = report.interventions.map(({ place, message }) => `${nameOf(place)}: ${message}`);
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
    faults.push(...found.map((message) => `Round ${spin.round ?? entry.payload.id}: ${message}`));
    if (!found.length && redrawn.has(entry.position)) verified += 1;
  }

  const playedOn = new Set(matches.map(({ spin }) => spin.serverSeedHash));
  for (const pair of pairs.filter((each) => !each.promisedHash && playedOn.has(each.serverSeedHash))) {
    notes.push(
      `The client seed "${pair.clientSeed}" was not chosen in this browser.`,
      "If you did not set it on another device, the site could have picked it to suit your bet.",
    );
  }
  const foreign = unclaimed.map(({ payload: { id, number, staked } }) => ({ id, number, staked }));
  return { verdict: { sent: matches.length, verified, faults, foreign, notes }, done, activeHash };
}
