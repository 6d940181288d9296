/**
 * The player's witness at a shared table. It keeps the chains and the acknowledgements, and checks
 * each number and slip as the ball lands. Nothing that goes wrong in here stops play.
 */

import { news } from "../witness/seeds.js";
import { checkNumber, keepChain, noteUnannounced } from "./numbers.js";
import { ensureCrypto } from "./plain-http.js";
import { checkSlips, keepSlip } from "./slips.js";

/** @typedef {import("./slips.js").Offer} Offer */

let [keeping, checking] = [Promise.resolve(), Promise.resolve()];
/** @type {any} */
let seen;
/** @type {any} The spin that was open on this page before the present one. */
let promised;
let checked = "";

const missed = (/** @type {unknown} */ error) => console.warn("The witness missed something:", error);

/** Records are written in order, and never wait for a check, which may wait for the network. */
function keep(/** @type {() => Promise<unknown>} */ work) {
  keeping = keeping.then(work).then(() => {}, missed);
}

/** @type {(name: string, detail: unknown) => boolean} */
const announce = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));

/**
 * Call with each public state.
 * @param {string} table
 * @param {any} state
 */
export function keepState(table, state) {
  const [before, { chain, next_chain: next, spin }] = [seen, state];
  seen = state;
  if (before && before.spin.server_seed_hash !== spin.server_seed_hash) {
    promised = { anchor: before.chain.anchor, nonce: before.spin.nonce, server_seed_hash: before.spin.server_seed_hash };
  }
  if (JSON.stringify([before?.chain, before?.next_chain]) !== JSON.stringify([chain, next])) {
    if (before && before.chain.anchor !== chain.anchor) keep(() => noteUnannounced(table, state));
    for (const each of [chain, next].filter(Boolean)) keep(() => keepChain(table, each));
  }
  announce("shared-state", state);
}

/** @param {Offer} offer */
export const keepSent = (offer) => keep(() => keepSlip(offer, { sent: true }));

/** @type {(offer: Offer, acknowledgement: unknown) => void} */
export const keepAnswer = (offer, acknowledgement) => keep(() => keepSlip(offer, { acknowledgement }));

/** @type {(offer: Offer, code: string) => void} */
export const keepRefusal = (offer, code) => keep(() => keepSlip(offer, { refusal: code }));

/**
 * Call when the ball has landed, and not before: a verdict would give the number away.
 * @param {string} table
 * @param {any} state
 * @param {any} [round] The player's latest at this table.
 */
export function checkLanding(table, state, round) {
  const { last } = state;
  // It is the same spin if it has the same place in the chain, or the same hash.
  const isPromised =
    promised && last && (promised.server_seed_hash === last.server_seed_hash || (promised.anchor === last.anchor && promised.nonce === last.nonce));
  const promise = isPromised ? promised : undefined;
  const check = async () => {
    await ensureCrypto();
    await keeping;
    if (last && last.server_seed_hash !== checked) {
      checked = last.server_seed_hash;
      announce("number", { last, outcome: await checkNumber(table, last, promise) });
    }
    await checkSlips(table, state, round);
  };
  checking = checking.then(check).catch(missed);
}
