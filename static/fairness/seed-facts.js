/** Keeps the seeds that a page shows in step with what the witness has heard. */

import { gettext } from "../casino/words.js";
import { news } from "./witness/seeds.js";

/** @param {object} seeds As `GET seeds/` gives them. */
export function showSeeds(seeds) {
  for (const slot of document.querySelectorAll("[data-seed]")) {
    slot.textContent = seeds[slot.dataset.seed];
  }
  for (const badge of document.querySelectorAll("[data-site-chosen]")) {
    badge.hidden = seeds.client_seed_by !== "site";
  }
}

/** Why a rotation failed, as a sentence for the player. */
export const explain = (error) =>
  error.name === "Refusal" ? error.message : gettext("The site did not answer. Please try again.");

news.addEventListener("seeds", ({ detail }) => showSeeds(detail));
