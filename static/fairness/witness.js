/**
 * The player's witness at the table: it keeps the commitments, the bets sent and the receipts, and
 * holds the site to them at each rotation. Nothing that goes wrong in here stops play.
 */

import { hasWebCrypto } from "./draw.js";
import { isBehind, recheck } from "./witness/recheck.js";
import { keepFirst, openRecords } from "./witness/records.js";
import { activeSeeds, freshClientSeed, lookAtSeeds, rotateSeeds } from "./witness/seeds.js";

/** How long a spin waits for the witness before it goes ahead without it. */
const PATIENCE_MS = 15000;

/** Resolves to undefined where the work fails or takes too long. */
function harmlessly(work) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    work
      .catch((error) => console.warn("The witness missed something:", error))
      .then((result) => {
        clearTimeout(timer);
        resolve(result);
      });
  });
}

/** Each attempt has a fresh client seed: the site has seen the one that it refused. */
const rotateAtRandom = (seeds) => rotateSeeds(freshClientSeed(), seeds.next_server_seed_hash);

async function catchUp() {
  const seeds = await lookAtSeeds();
  if (seeds.client_seed_by === "site") {
    // If another tab was quicker, its client seed is as good.
    await rotateAtRandom(seeds).catch(lookAtSeeds);
  }
  if (hasWebCrypto() && (await isBehind(activeSeeds()))) harmlessly(recheck({ quietly: true }));
}

let caughtUp;

/** Call on load when signed in. Replaces a client seed from the site with the browser's own. */
export function ready() {
  caughtUp ??= harmlessly(catchUp());
  return caughtUp;
}

function readyAgain() {
  caughtUp = undefined;
  return ready();
}

async function keepSpin({ table, zeroRule, bets, key }) {
  await ready();
  if (activeSeeds()?.client_seed_by !== "player") await readyAgain();
  const serverSeedHash = activeSeeds().server_seed_hash;
  const pair = await (await openRecords()).get(`pair:${serverSeedHash}`);
  const spin = await keepFirst({
    id: `spin:${key}`,
    kind: "spin",
    open: 1,
    at: new Date().toISOString(),
    table,
    zeroRule,
    bets: bets.map(({ spot, stake }) => ({ spot, stake })),
    serverSeedHash,
    clientSeed: pair?.clientSeed,
  });
  return spin.serverSeedHash;
}

/**
 * @param {{table: string, zeroRule: string, bets: {spot: string, stake: number}[], key: string}} spin
 *   With merged bets, and the zero rule that the table showed.
 * @returns {Promise<string | undefined>} The `server_seed_hash` to send with it, if one is known.
 */
export function beforeSpin(spin) {
  return harmlessly(keepSpin(spin));
}

async function keepRound(key, { id, number, returned, receipt }) {
  const records = await openRecords();
  const spin = await records.get(`spin:${key}`);
  if (spin && !spin.round) await records.put([{ ...spin, round: id, number, returned, receipt }]);
}

/** @param {{key: string, round: object}} answer */
export function afterSpin({ key, round }) {
  return harmlessly(keepRound(key, round));
}

async function dropSpin(key) {
  const records = await openRecords();
  const spin = await records.get(`spin:${key}`);
  if (spin && !spin.round) await records.remove(spin.id);
}

/** @param {{key: string, code: string}} refusal After `seeds_changed`, the spin may be tried again. */
export async function afterRefusal({ key, code }) {
  // After `busy` the round may have been played.
  if (code !== "busy") await harmlessly(dropSpin(key));
  if (code === "seeds_changed") await readyAgain();
}

/** Reveal the active seed, and set a random client seed. Rejects with the site's refusal. */
export async function rotate() {
  await ready();
  await rotateAtRandom(await lookAtSeeds());
}
