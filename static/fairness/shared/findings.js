/** What the checks of a shared table have in common: the site's keys, and keeping what they find. */

import { gettext_lazy, inEnglish } from "../sentences.js";
import { Faulty } from "../verifier/fields.js";
import { openKeyring } from "../verifier/keys.js";
import { keepFirst, openRecords } from "../witness/records.js";
import { keepKeys, news } from "../witness/seeds.js";

/**
 * @typedef {import("../sentences.js").Sentence} Sentence
 * @typedef {{table: string, nonce: number, serverSeedHash: string}} Place
 */

/** The keys that this browser saw first. */
export async function ownKeyring() {
  await keepKeys();
  return openKeyring((await (await openRecords()).get("keys")).keys);
}

/**
 * @param {() => unknown} check
 * @returns {Promise<Sentence[]>} Its fault, if it finds one.
 */
export async function faultsOf(check) {
  try {
    await check();
    return [];
  } catch (error) {
    if (error instanceof Faulty) return [/** @type {Sentence} */ (error.sentence)];
    throw error;
  }
}

/**
 * Keep a verdict on one spin, and announce it. A spin with nothing to tell leaves none.
 * @param {string} subject With the spin, it names the verdict, so that two tabs keep it once.
 * @param {Place} place
 * @param {{faults?: Sentence[], notes?: Sentence[], shown?: unknown}} found `shown` is the evidence.
 */
export async function keepFindings(subject, { table, nonce, serverSeedHash }, { faults = [], notes = [], shown }) {
  if (!faults.length && !notes.length) return;
  const placed = (/** @type {Sentence} */ what) =>
    gettext_lazy("Spin %(nonce)s at %(table)s: %(what)s", { nonce, table, what });
  const sentences = { faults: faults.map(placed), notes: notes.map(placed) };
  const verdict = {
    id: `verdict:${subject}:${serverSeedHash}`,
    kind: "verdict",
    at: new Date().toISOString(),
    shared: true,
    faults: sentences.faults.map(inEnglish),
    notes: sentences.notes.map(inEnglish),
    foreign: [],
    sentences,
    shown,
  };
  await keepFirst(verdict);
  news.dispatchEvent(new CustomEvent("verdict", { detail: verdict }));
}
