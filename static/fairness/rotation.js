/** The rotation form, sent through the witness so that it knows what was asked for. */

import { gettext } from "../casino/words.js";
import { hasWebCrypto } from "./draw.js";
import { explain } from "./seed-facts.js";
import { recheck } from "./witness/recheck.js";
import { freshClientSeed, lookAtSeeds, news, rotateSeeds } from "./witness/seeds.js";

const form = document.querySelector("[data-rotation]");
const { client_seed: clientSeed, next_server_seed_hash: nextHash } = form.elements;
const button = form.querySelector("button");
const refusal = form.querySelector("[data-rotation-refused]");
let suggested;

/** Never over what the player typed. */
function suggestSeed() {
  if (!clientSeed.value || clientSeed.value === suggested) {
    clientSeed.value = suggested = freshClientSeed();
  }
}

async function rotate(event) {
  event.preventDefault();
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await seen;
    await rotateSeeds(clientSeed.value, nextHash.value);
  } catch (error) {
    // The site has now seen that client seed, so the next attempt has another.
    suggestSeed();
    await lookAtSeeds().catch(() => {});
    const isSeen = error.code === "seeds_changed" && clientSeed.value !== suggested;
    const advice = gettext("Choose a client seed that the site has not seen.");
    refusal.textContent = explain(error) + (isSeen ? ` ${advice}` : "");
    refusal.hidden = false;
    button.ariaDisabled = "false";
    return;
  }
  // A check that could not be made is made again, or explained, on the seeds page.
  const verdict = hasWebCrypto() ? await recheck().catch(() => null) : null;
  const staysOnRound = form.elements.round && !verdict?.faults.length;
  location.assign(staysOnRound ? location.pathname : form.action);
}

/** The seeds as this page first heard of them, or null if it could not. */
export const seen = lookAtSeeds().catch(() => null);

news.addEventListener("seeds", ({ detail }) => (nextHash.value = detail.next_server_seed_hash));
form.addEventListener("submit", rotate);
suggestSeed();
