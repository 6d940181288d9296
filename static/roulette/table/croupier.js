/** Everything that the table says, to the eye and to a screen reader. */

import { COLOURS } from "./colours.js";
import { options } from "./options.js";
import { find, on, table } from "./page.js";

const WARNING_STAYS = 5000;
const call = find("#call");
const [first, second] = call.children;
const notice = find("#notice");
const contact = find("#notice [data-contact]");
let timer = 0;

on("refused", ({ code }) => (contact.hidden = code !== "identity_unverified"));

export function say(/** @type {string} */ words) {
  if (first.textContent !== words) first.textContent = words;
  second.textContent = "";
  call.classList.remove("celebrating");
}

/** "Place your bets", unless the server has said why none would be taken. */
export const invite = () => say(table.dataset.urging ?? table.dataset.croupier);

/** @type {(round: {number: number, colour: string}, outcome: string, won: boolean) => void} */
export function callResult({ number, colour }, outcome, won) {
  const pocket = Object.assign(document.createElement("em"), { textContent: number });
  pocket.classList.add("pocket", colour);
  first.replaceChildren(pocket, ` ${COLOURS[colour]}`);
  second.textContent = outcome;
  call.classList.toggle("celebrating", won);
}

/**
 * @param {string} words
 * @param {{always?: boolean, cashier?: boolean}} [manner] `always` is for what the player may not
 *   turn off. That, or an offer of the cashier, stays until the player's next move.
 */
export function warn(words, { always = false, cashier = false } = {}) {
  if (!always && !options().warnings) return;
  clearTimeout(timer);
  notice.querySelector("span").textContent = words;
  notice.querySelector("a").hidden = !cashier;
  contact.hidden = true;
  if (!always && !cashier) timer = setTimeout(dismiss, WARNING_STAYS);
}

/** @param {string} [words] Dismiss the notice only if it still says this. */
export function dismiss(words) {
  if (words && notice.querySelector("span").textContent !== words) return;
  notice.querySelector("span").textContent = "";
  notice.querySelector("a").hidden = true;
  contact.hidden = true;
}

/** For a screen reader alone: what a sighted player takes in from the chips. */
export function whisper(/** @type {string} */ words) {
  find("#whisper").textContent = words;
}
