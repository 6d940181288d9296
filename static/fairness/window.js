/** The table's Fairness window. */

import { gettext } from "../casino/words.js";
import { element } from "./elements.js";
import { explain, showSeeds } from "./seed-facts.js";
import { checkAndShow } from "./verdicts.js";
import { ready, rotate } from "./witness.js";
import { activeSeeds, news } from "./witness/seeds.js";

const root = document.querySelector("[data-fairness-window]");
const button = root.querySelector("[data-action=rotate]");
const refusal = root.querySelector("[data-rotation-refused]");

async function rotateAndCheck() {
  // Not `disabled`, which would drop the focus out of the window.
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  refusal.hidden = true;
  try {
    await rotate();
    await checkAndShow();
  } catch (error) {
    refusal.textContent = explain(error);
    refusal.hidden = false;
  } finally {
    button.ariaDisabled = "false";
  }
}

/** A fault found while the window is closed must not wait until the player thinks of looking. */
function raiseAlarm({ detail: verdict }) {
  if (!verdict.faults.length || root.offsetParent) return;
  const link = element("a", gettext("See what differs"));
  link.href = root.dataset.seedsPage;
  const alarm = element("p.alert.error.fairness-alarm", gettext("Your spins failed their check."), " ", link);
  alarm.role = "alert";
  document.querySelector("main").before(alarm);
}

button.addEventListener("click", rotateAndCheck);
news.addEventListener("verdict", raiseAlarm);
document.addEventListener("fairwheel:spin-end", ({ detail }) => {
  const seeds = activeSeeds();
  if (seeds && detail?.round?.server_seed_hash === seeds.server_seed_hash) {
    showSeeds({ ...seeds, nonce: detail.round.nonce + 1 });
  }
});

root.querySelector("[data-needs-script]").hidden = false;
if (activeSeeds()) showSeeds(activeSeeds());
ready();
