/** Learns the player's seeds and rotates them, keeping each commitment as it was first shown. */

import { api } from "../../casino/api.js";
import { hex } from "../draw.js";
import { keepFirst, openRecords } from "./records.js";

/** Announces `seeds` (as `GET seeds/` gives them) and `verdict`, in each event's `detail`. */
export const news = new EventTarget();

let active = null;

/** The active seeds as this page last heard of them, or null. */
export const activeSeeds = () => active;

export const freshClientSeed = () => hex(crypto.getRandomValues(new Uint8Array(12)));

const pairRecord = (seeds) => ({
  id: `pair:${seeds.server_seed_hash}`,
  kind: "pair",
  open: 1,
  at: new Date().toISOString(),
  serverSeedHash: seeds.server_seed_hash,
  clientSeed: seeds.client_seed,
  clientSeedBy: seeds.client_seed_by,
  nextHash: seeds.next_server_seed_hash,
  receipt: seeds.receipt,
});

function announce(seeds) {
  active = seeds;
  news.dispatchEvent(new CustomEvent("seeds", { detail: seeds }));
  return seeds;
}

/** Later receipts must be signed with the keys that this browser saw first. */
export async function keepKeys() {
  if (await (await openRecords()).get("keys")) return;
  const { keys } = await api("GET", "/.well-known/fairwheel-keys.json");
  await keepFirst({ id: "keys", kind: "keys", at: new Date().toISOString(), keys });
}

export async function lookAtSeeds() {
  const [seeds] = await Promise.all([api("GET", "seeds/"), keepKeys()]);
  await keepFirst(pairRecord(seeds));
  return announce(seeds);
}

/** @param {string} clientSeed @param {string} nextHash The commitment that the player was shown. */
export async function rotateSeeds(clientSeed, nextHash) {
  const body = { client_seed: clientSeed, next_server_seed_hash: nextHash };
  const answer = await api("POST", "seeds/rotate/", { body });
  announce(answer.active);
  // The record holds what was sent, whatever the site says that it received.
  const sent = { clientSeed: clientSeed.trim(), promisedHash: nextHash, receipt: answer.receipt };
  await (await openRecords()).put([{ ...pairRecord(answer.active), ...sent }]);
}
