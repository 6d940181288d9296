/** Keeps each chain as it was first shown, and checks every number against its anchor. */

import { gettext_lazy } from "../sentences.js";
import { Anchors } from "../verifier/anchors.js";
import { Fields } from "../verifier/fields.js";
import { openRecords } from "../witness/records.js";
import { faultsOf, keepFindings, ownKeyring } from "./findings.js";

/** @type {Anchors | undefined} It remembers how far each chain is proved. */
let anchors;

/** @returns {Promise<any>} The chain as this browser was first shown it, if it was. */
export async function keptChain(/** @type {string} */ anchor) {
  return (await (await openRecords()).get(`chain:${anchor}`))?.chain;
}

/**
 * Until a chain has its client seed, staff may still announce one. From then on it is fixed.
 * @param {string} table
 * @param {any} chain
 */
export async function keepChain(table, chain) {
  if ((await keptChain(chain.anchor))?.client_seed) return;
  const record = { id: `chain:${chain.anchor}`, kind: "chain", at: new Date().toISOString(), table, chain };
  await (await openRecords()).put([record]);
}

/**
 * Note a change of chain that this browser was not told of beforehand, as after `retire-seeds`.
 * @param {string} table
 * @param {any} state
 */
export async function noteUnannounced(table, { chain, spin }) {
  if (await keptChain(chain.anchor)) return;
  const note = gettext_lazy("The site went on to a chain whose anchor it had not announced.");
  const place = { table, nonce: spin.nonce, serverSeedHash: spin.server_seed_hash };
  await keepFindings("chain", place, { notes: [note], shown: chain });
}

/**
 * @param {string} table
 * @param {any} last A closed spin. Each is given once, and in order.
 * @param {any} [promised] That spin as this page saw it while it was open.
 * @returns {Promise<"checked" | "failed" | "unchecked">}
 */
export async function checkNumber(table, last, promised) {
  const chain = await keptChain(last.anchor);
  // A page that has just opened may find the end of a chain that it was never shown.
  if (!chain?.client_seed && !promised) return "unchecked";
  anchors ??= new Anchors(await ownKeyring());
  // A chain that ended with its first spin was last shown without a client seed.
  if (chain) anchors.add({ ...chain, client_seed: chain.client_seed ?? last.client_seed });
  const faults =
    promised && (promised.anchor !== last.anchor || promised.server_seed_hash !== last.server_seed_hash)
      ? [gettext_lazy("Its server seed is not the one that the site had committed to.")]
      : await faultsOf(() => anchors?.follow(new Fields({ ...last, table })));
  const place = { table, nonce: last.nonce, serverSeedHash: last.server_seed_hash };
  await keepFindings("number", place, { faults, shown: { last, promised } });
  return faults.length ? "failed" : "checked";
}
