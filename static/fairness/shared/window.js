/** A shared table's Fairness window, and the mark beside each number that this browser has checked. */

import "../verdicts.js";

import { gettext } from "../../casino/words.js";
import { element } from "../elements.js";
import { forTheReader } from "../sentences.js";
import { news } from "../witness/seeds.js";
import { ensureCrypto } from "./plain-http.js";

const MARKS = { checked: gettext("✓ checked"), failed: gettext("✗ failed its check"), unchecked: "" };

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);

function showChain(/** @type {any} */ { chain, spin }) {
  const facts = {
    anchor: chain.anchor,
    client_seed: chain.client_seed ?? gettext("Not fixed yet"),
    announcement: chain.announcement ?? "",
    server_seed_hash: spin.server_seed_hash,
    nonce: String(spin.nonce),
  };
  for (const [name, value] of Object.entries(facts)) {
    const slot = find(`[data-chain=${name}]`);
    // Writing the same text again would undo a selection that is about to be copied.
    if (slot.textContent !== value) slot.textContent = value;
    slot.closest("div").hidden = !value;
  }
  find("[data-chain-by-site]").hidden = chain.client_seed_by !== "site";
}

/** @param {{last: any, outcome: keyof typeof MARKS}} detail */
function showCheck({ last, outcome }) {
  setMark(outcome);
  const { server_seed, server_seed_hash, client_seed, nonce, number } = last;
  const link = find("[data-verify-last]");
  link.search = new URLSearchParams({ server_seed, server_seed_hash, client_seed, nonce, number });
  link.hidden = false;
}

function setMark(/** @type {keyof typeof MARKS} */ outcome) {
  const mark = find("[data-proof]");
  mark.dataset.proof = outcome;
  mark.textContent = MARKS[outcome];
}

/** A fault must not wait until the player thinks of looking. */
function raiseAlarm(/** @type {any} */ verdict) {
  if (!verdict.faults.length) return;
  const open = element("button.button.small", gettext("See what differs"));
  Object.assign(open, { type: "button", ariaHasPopup: "dialog" }).dataset.action = "fairness";
  const alarm = element("p.alert.error.fairness-alarm", gettext("Your spins failed their check."), " ", open);
  Object.assign(alarm, { role: "alert", title: forTheReader(verdict.sentences.faults[0]) });
  find(".fairness-alarm")?.remove();
  find("main").before(alarm);
}

export function watchProof() {
  ensureCrypto().then(() => (find("[data-verdicts-insecure]").hidden = true), console.warn);
  const listeners = { "shared-state": showChain, number: showCheck, verdict: raiseAlarm };
  for (const [name, listener] of Object.entries(listeners)) {
    news.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }
  document.addEventListener("fairwheel:spin-start", () => setMark("unchecked"));
}
