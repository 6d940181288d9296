/** Rechecks what this browser kept, once the seeds are revealed, and keeps the verdict too. */

import { api } from "../../casino/api.js";
import { checkHistory } from "../verifier/check.js";
import { compare } from "./compare.js";
import { openRecords } from "./records.js";
import { news } from "./seeds.js";

const byTime = (a, b) => a.at.localeCompare(b.at);

/** The game names its own check of payouts in the page, as this app knows no game. */
export async function gamePayouts(carried) {
  const { excerptPayouts } = await import(document.querySelector("[data-payouts]").dataset.payouts);
  return excerptPayouts(carried);
}

/** The site's history from the earliest of these seeds that it owns up to. */
export async function fetchExcerpt(hashes) {
  for (const hash of hashes) {
    try {
      return await api("GET", `export/${encodeURIComponent(hash)}/`);
    } catch (error) {
      if (error.status !== 404) throw error;
    }
  }
  return { ...(await api("GET", "export/")), skipped: 0 };
}

async function judge(quietly) {
  const records = await openRecords();
  const kept = (await records.where("open", 1)).sort(byTime);
  const pairs = kept.filter((record) => record.kind === "pair");
  const excerpt = await fetchExcerpt(pairs.map((pair) => pair.serverSeedHash));
  const { keys } = (await records.get("keys")) ?? excerpt;
  // Money left on a table outlasts the seeds, so each check hands it on to the next.
  const handed = await records.get(`carried:${pairs[0]?.serverSeedHash}`);
  const payouts = await gamePayouts(handed?.carried);
  const { Anchors } = excerpt.chains ? await import("../verifier/anchors.js") : {};
  const report = await checkHistory({ ...excerpt, keys }, payouts, { Anchors });
  const { verdict, done, activeHash } = compare(kept, excerpt, report);

  const at = new Date().toISOString();
  const changed = done.map(({ open, ...closed }) => closed);
  if (payouts.carried.length) {
    changed.push({ id: `carried:${activeHash}`, kind: "carried", at, carried: payouts.carried });
  }
  const tells = !quietly || verdict.sent || verdict.faults.length || verdict.foreign.length;
  if (tells) {
    // With a fault, the history as the site signed it is evidence too.
    const history = verdict.faults.length ? excerpt : undefined;
    changed.push({ id: `verdict:${at}`, kind: "verdict", at, ...verdict, history });
  }
  await records.put(changed);
  if (tells) news.dispatchEvent(new CustomEvent("verdict", { detail: verdict }));
  return verdict;
}

/** @param {{quietly?: boolean}} [options] Quietly, a verdict with nothing in it is not kept. */
export function recheck({ quietly = false } = {}) {
  const run = () => judge(quietly);
  return navigator.locks?.request("fairwheel-recheck", run) ?? run();
}

/** Whether the records hold anything from before these seeds: they were rotated elsewhere. */
export async function isBehind(seeds) {
  const kept = await (await openRecords()).where("open", 1);
  return kept.some((record) => record.serverSeedHash !== seeds.server_seed_hash);
}

/** @returns {Promise<(Verdict & {at: string})[]>} Newest first. */
export async function verdicts() {
  return (await (await openRecords()).where("kind", "verdict")).sort(byTime).reverse();
}

/** All that was kept, as a file for a dispute. */
export async function evidence() {
  const records = await openRecords();
  const all = async (kind) => (await records.where("kind", kind)).sort(byTime);
  return {
    format: "fairwheel-evidence",
    version: 1,
    site: location.origin,
    player: document.body.dataset.player,
    keys: (await records.get("keys"))?.keys ?? [],
    seeds: await all("pair"),
    spins: await all("spin"),
    chains: await all("chain"),
    slips: [...(await all("slip")), ...(await all("unchecked-slip"))],
    verdicts: (await all("verdict")).map(({ sentences, ...inEnglish }) => inEnglish),
  };
}
