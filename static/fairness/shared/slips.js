/** Keeps each version of a slip with its acknowledgement, and checks them once their spin is over. */

import { api } from "../../casino/api.js";
import { gettext_lazy } from "../sentences.js";
import { Anchors } from "../verifier/anchors.js";
import { Faulty, Fields } from "../verifier/fields.js";
import { payloadOf } from "../witness/compare.js";
import { fetchExcerpt, gamePayouts } from "../witness/recheck.js";
import { openRecords } from "../witness/records.js";
import { activeSeeds } from "../witness/seeds.js";
import { haveSameBets, mayHaveStood, slipFaults, slipNotes } from "./compare.js";
import { faultsOf, keepFindings, ownKeyring } from "./findings.js";
import { keptChain } from "./numbers.js";

/**
 * @typedef {import("./compare.js").KeptSlip} KeptSlip
 * @typedef {Pick<KeptSlip, "table" | "anchor" | "nonce" | "serverSeedHash" | "version" | "bets">} Offer
 */

const [UNCHECKED, CHECKED] = ["unchecked-slip", "slip"];
const ENDINGS = ["shared_round", "dropped_slip"];

/**
 * @param {Offer} offer Two devices may give one version different bets, so the bets are in its id.
 * @param {Partial<KeptSlip>} more
 */
export async function keepSlip(offer, more) {
  const records = await openRecords();
  const bets = offer.bets.map(({ spot, stake }) => `${spot}:${stake}`).sort();
  const id = `slip:${offer.serverSeedHash}:${offer.version}:${bets}`;
  const first = { id, kind: UNCHECKED, at: new Date().toISOString(), since: activeSeeds()?.server_seed_hash };
  await records.put([{ ...first, ...offer, ...more, ...(await records.get(id)) }]);
}

/** An acknowledgement is evidence only if it is signed, and says what the page was told. */
async function checkAcknowledgement(/** @type {KeptSlip} */ slip, /** @type {any} */ keyring) {
  await keyring.check(new Fields(slip.acknowledgement));
  const said = payloadOf(slip.acknowledgement);
  const stated = [said.type, said.player, said.table, said.anchor, said.server_seed_hash, said.slip_version];
  const ours = ["acknowledgement", document.body.dataset.player, slip.table, slip.anchor, slip.serverSeedHash, slip.version];
  if (stated.some((each, index) => each !== ours[index]) || !haveSameBets(said, slip)) {
    throw new Faulty("malformed", gettext_lazy("It is about something else."));
  }
}

/** @returns {Promise<any>} The receipt that ended this spin's slip, if the player's history has one. */
async function findEnding(/** @type {KeptSlip[]} */ kept) {
  const [{ serverSeedHash, since }] = kept;
  const { receipts, head } = await fetchExcerpt(since ? [since] : []);
  if (payloadOf(head).player !== document.body.dataset.player) throw new Error("Someone else is signed in.");
  return receipts.find((/** @type {any} */ receipt) => {
    const { type, server_seed_hash: hash } = payloadOf(receipt);
    return ENDINGS.includes(type) && hash === serverSeedHash;
  });
}

/** A database that takes no writes keeps a closed slip waiting, with no receipt yet. */
async function isStillWaiting(/** @type {import("./findings.js").Place} */ { table, serverSeedHash }) {
  return (await api("GET", `shared-tables/${table}/slip/`)).unplayed === serverSeedHash;
}

/** @returns {Promise<number | undefined>} */
async function findNumber(/** @type {KeptSlip} */ { table, serverSeedHash }, /** @type {any} */ last) {
  if (last?.server_seed_hash === serverSeedHash) return last.number;
  const { results } = await api("GET", `shared-tables/${table}/spins/`);
  return results.find((/** @type {any} */ spin) => spin.server_seed_hash === serverSeedHash)?.number;
}

/**
 * @param {any} receipt
 * @param {any} keyring
 * @param {any} payouts
 * @param {any} last The table's last spin, if it is known.
 * @returns {Promise<import("../sentences.js").Sentence[]>} A note, if the slip was dropped.
 */
async function checkEnding(receipt, keyring, payouts, last) {
  await keyring.check(new Fields(receipt));
  const [payload, said] = [Fields.parse(receipt.payload), payloadOf(receipt)];
  const chain = await keptChain(said.anchor);
  const anchors = new Anchors(keyring, chain ? [{ ...chain, client_seed: chain.client_seed ?? said.client_seed }] : []);
  if (said.type === "dropped_slip") return [await anchors.followDropped(payload, payouts)];
  // The ball that has just landed was followed to the anchor already, which can take 10,000 hashes.
  const names = ["anchor", "nonce", "server_seed", "server_seed_hash", "client_seed", "number"];
  if (!names.every((name) => said[name] === last?.[name])) await anchors.follow(payload);
  payouts.round(payload);
  return [];
}

/**
 * @param {import("./findings.js").Place} place
 * @param {KeptSlip[]} kept
 * @param {{round?: any, last?: any}} atHand
 */
async function checkSpin(place, kept, { round, last }) {
  const isAtHand = round?.server_seed_hash === place.serverSeedHash;
  // Chips that were taken back need no search, if the latest round shows that they were not played.
  const isUnplayed = round !== undefined && last?.server_seed_hash === place.serverSeedHash;
  const needsReceipt = (isUnplayed ? mayHaveStood(kept) : kept).some(({ bets, refusal }) => bets.length && !refusal);
  // Asked before the history, which then has any slip that no longer waits.
  if (!isAtHand && needsReceipt && (await isStillWaiting(place))) {
    const note = gettext_lazy("The site could not play your slip yet. This browser will check it again.");
    return keepFindings("waiting", place, { notes: [note] });
  }
  const receipt = isAtHand ? round.receipt : needsReceipt ? await findEnding(kept) : undefined;
  const ending = receipt && payloadOf(receipt);
  const [keyring, payouts] = [await ownKeyring(), await gamePayouts()];

  const faults = [...slipFaults(kept, ending)];
  /** @type {typeof faults} */
  const notes = [];
  for (const slip of kept.filter((each) => each.acknowledgement)) {
    for (const why of await faultsOf(() => checkAcknowledgement(slip, keyring))) {
      faults.push(gettext_lazy("The acknowledgement of version %(version)s is faulty. %(why)s", { version: slip.version, why }));
    }
  }
  if (receipt) {
    const check = async () => notes.push(...(await checkEnding(receipt, keyring, payouts, last)));
    faults.push(...(await faultsOf(check)));
  }
  if (isAtHand && (round.number !== ending.number || round.returned !== ending.returned)) {
    faults.push(gettext_lazy("Its receipt does not say what the table showed."));
  }

  const settle = async (/** @type {KeptSlip["bets"]} */ bets) => {
    const number = ending?.number ?? (await findNumber(kept[0], last));
    const staked = bets.reduce((sum, { stake }) => sum + stake, 0);
    if (number === undefined || !staked) return null;
    return { number, due: payouts.wouldReturn(new Fields({ bets, staked }), number) };
  };
  for await (const note of slipNotes(kept, ending, settle)) notes.push(note);
  await keepFindings("slip", place, { faults, notes, shown: { receipt } });
  await (await openRecords()).put(kept.map((slip) => ({ ...slip, kind: CHECKED })));
}

/**
 * Check the slips of every spin at this table that is over.
 * @param {string} table
 * @param {any} state
 * @param {any} [round] The player's latest there, which spares asking for their history.
 */
export async function checkSlips(table, { chain, next_chain: next, spin, last }, round) {
  if (round && round.server_seed_hash === last?.server_seed_hash) {
    // A slip from another device has no record yet, and is listed apart too.
    const { anchor, nonce, server_seed_hash: serverSeedHash } = last;
    const bets = round.bets.map((/** @type {any} */ { spot, stake }) => ({ spot, stake }));
    await keepSlip({ table, anchor, nonce, serverSeedHash, version: payloadOf(round.receipt).slip_version, bets }, {});
  }
  const records = await openRecords();
  /** @type {KeptSlip[]} */
  const waiting = (await records.where("kind", UNCHECKED)).filter((/** @type {KeptSlip} */ slip) => slip.table === table);
  for (const hash of new Set(waiting.map((slip) => slip.serverSeedHash))) {
    const kept = waiting.filter((slip) => slip.serverSeedHash === hash);
    // Another tab may be a spin ahead of this one's state.
    const [{ anchor, nonce }] = kept;
    const isToCome = anchor === chain.anchor ? nonce >= spin.nonce : anchor === next?.anchor;
    if (!isToCome) await checkSpin(kept[0], kept, { round, last });
  }
}

/** For a page away from the tables: check the slips of spins that the player did not stay for. */
export async function checkSlipsLeftBehind() {
  const waiting = await (await openRecords()).where("kind", UNCHECKED);
  for (const table of new Set(waiting.map((/** @type {KeptSlip} */ slip) => slip.table))) {
    await checkSlips(table, await api("GET", `shared-tables/${table}/`));
  }
}
