/** Everything that the table says, to the eye and to a screen reader. */

import { options } from "./options.js";
import { find } from "./page.js";

const WARNING_STAYS = 5000;
const call = find("#call");
const notice = find("#notice");
let timer = 0;

/**
 * @param {string} words
 * @param {{more?: string, celebrate?: boolean}} [manner]
 */
export function say(words, { more = "", celebrate = false } = {}) {
  const [first, second] = call.children;
  if (first.textContent !== words) first.textContent = words;
  second.textContent = more;
  call.classList.toggle("celebrating", celebrate);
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
  if (!always && !cashier) timer = setTimeout(dismiss, WARNING_STAYS);
}

export function dismiss() {
  notice.querySelector("span").textContent = "";
  notice.querySelector("a").hidden = true;
}

/** For a screen reader alone: what a sighted player takes in from the chips. */
export function whisper(/** @type {string} */ words) {
  find("#whisper").textContent = words;
}
