/** Shows what the witness found, in templates/fairness/verdicts.html. */

import { formatMoney } from "../casino/money.js";
import { hasWebCrypto } from "./draw.js";
import { bulletList, counted, element } from "./elements.js";
import { CannotCheck } from "./verifier/keys.js";
import { evidence, recheck, verdicts } from "./witness/recheck.js";
import { openRecords } from "./witness/records.js";
import { news } from "./witness/seeds.js";

const MOST_LISTED = 50;
const panel = document.querySelector("[data-verdicts]");
const part = (name) => panel.querySelector(`[data-verdicts-${name}]`);

const when = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function headline({ sent, verified, faults }) {
  const tally = `${verified.toLocaleString("en")} of ${counted(sent, "spin")} verified`;
  if (faults.length) return `The check failed: ${counted(faults.length, "fault")}, and ${tally}.`;
  return sent ? `${tally}.` : "This browser sent no spins on those seeds.";
}

function foreignRound({ id, number, staked }) {
  const link = element("a.mono", String(id));
  link.href = `${panel.dataset.history}${encodeURIComponent(id)}/`;
  return element("span", link, `: number ${number}, ${formatMoney(staked)} staked`);
}

function render(verdict) {
  const { at, sent, faults, foreign, notes } = verdict;
  // Only the player knows whether what this browser did not do was theirs.
  const isOpen = notes.length || foreign.length;
  const tone = faults.length ? "error" : isOpen ? "warning" : sent ? "success" : "info";
  return element(
    `div.alert.verdict.${tone}`,
    element("p", element("strong", headline(verdict)), " ", element("span.muted.small", when(at))),
    faults.length > 0 && bulletList(faults, MOST_LISTED),
    faults.length > 0 && element("p", "Save the evidence now: it holds the site's own signatures."),
    notes.length > 0 && bulletList(notes, MOST_LISTED),
    foreign.length > 0 &&
      element(
        "details.fold",
        element("summary", `${counted(foreign.length, "round")} not sent by this browser`),
        element("p.small", "They are yours if you played on another device, or without JavaScript."),
        bulletList(foreign.map(foreignRound), MOST_LISTED),
      ),
  );
}

/** The latest verdict, and every earlier one with a fault: a good check does not undo a bad one. */
async function showVerdicts() {
  const shown = (await verdicts()).filter((each, index) => index === 0 || each.faults.length);
  part("list").replaceChildren(...shown.map(render));
}

/** Check the records, and say why if that could not be done. They are then kept for next time. */
export async function checkAndShow(options) {
  if (!hasWebCrypto()) return;
  part("trouble").hidden = true;
  try {
    await recheck(options);
    await showVerdicts();
  } catch (error) {
    part("trouble").hidden = false;
    part("trouble").textContent =
      error instanceof CannotCheck
        ? error.message
        : "Your spins are not checked yet: the site did not hand over its history. " +
          "This browser will ask again when you next open this page.";
  }
}

async function saveEvidence() {
  const file = new Blob([JSON.stringify(await evidence(), null, 1)], { type: "application/json" });
  const link = element("a");
  link.href = URL.createObjectURL(file);
  link.download = "fairwheel-evidence.json";
  link.click();
}

panel.hidden = false;
part("insecure").hidden = hasWebCrypto();
part("save").addEventListener("click", saveEvidence);
news.addEventListener("verdict", showVerdicts);
openRecords().then(({ lasting }) => (part("forgetful").hidden = lasting));
showVerdicts();
