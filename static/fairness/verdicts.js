/** Shows what the witness found, in templates/fairness/verdicts.html. */

import { formatMoney } from "../casino/money.js";
import { gettext, ngettext } from "../casino/words.js";
import { hasWebCrypto } from "./draw.js";
import { bulletList, element } from "./elements.js";
import { forTheReader } from "./sentences.js";
import { CannotCheck } from "./verifier/keys.js";
import { evidence, recheck, verdicts } from "./witness/recheck.js";
import { openRecords } from "./witness/records.js";
import { news } from "./witness/seeds.js";

const MOST_LISTED = 50;
const panel = document.querySelector("[data-verdicts]");
const part = (name) => panel.querySelector(`[data-verdicts-${name}]`);

/** As the server's `short_moment` writes it: in the site's zone, and in English with the day first. */
function when(at) {
  const { lang } = document.documentElement;
  const write = (parts) =>
    new Date(at).toLocaleString(lang === "en" ? "en-GB" : lang, { timeZone: panel.dataset.zone, ...parts });
  return `${write({ dateStyle: "medium" })}, ${write({ hourCycle: "h23", timeStyle: "short" })}`;
}

function headline({ sent, verified, faults, shared }) {
  if (shared) return faults.length ? gettext("A shared spin failed its check.") : gettext("Listed apart, at a shared table.");
  const tally = ngettext(
    "%(verified)s of %(count)s spin verified.",
    "%(verified)s of %(count)s spins verified.",
    sent,
    { verified: verified.toLocaleString(document.documentElement.lang) },
  );
  if (faults.length) {
    return ngettext(
      "The check failed: %(count)s fault, and %(tally)s",
      "The check failed: %(count)s faults, and %(tally)s",
      faults.length,
      { tally },
    );
  }
  return sent ? tally : gettext("This browser sent no spins on those seeds.");
}

function foreignRound({ id, number, staked }) {
  const link = element("a.mono", String(id));
  const amount = formatMoney(staked);
  link.href = `${panel.dataset.history}${encodeURIComponent(id)}/`;
  return element("span", link, ": ", gettext("number %(number)s, %(amount)s staked", { number, amount }));
}

function render(verdict) {
  const { at, sent, foreign, sentences = verdict } = verdict;
  const [faults, notes] = [sentences.faults, sentences.notes].map((each) => each.map(forTheReader));
  // Only the player knows whether what this browser did not do was theirs.
  const isOpen = notes.length || foreign.length;
  const tone = faults.length ? "error" : isOpen ? "warning" : sent ? "success" : "info";
  return element(
    `div.alert.verdict.${tone}`,
    element("p", element("strong", headline(verdict)), " ", element("span.muted.small", when(at))),
    faults.length > 0 && bulletList(faults, MOST_LISTED),
    faults.length > 0 && element("p", gettext("Save the evidence now: it holds the site's own signatures.")),
    notes.length > 0 && bulletList(notes, MOST_LISTED),
    foreign.length > 0 &&
      element(
        "details.fold",
        element(
          "summary",
          ngettext("%(count)s round not sent by this browser", "%(count)s rounds not sent by this browser", foreign.length),
        ),
        element("p.small", gettext("They are yours if you played on another device, or without JavaScript.")),
        bulletList(foreign.map(foreignRound), MOST_LISTED),
      ),
  );
}

/** The latest verdict, and every earlier one with a fault: a good check does not undo a bad one. */
async function showVerdicts() {
  const all = await verdicts();
  const latest = all.find((each) => !each.shared);
  const shown = all.filter((each, index) => each === latest || each.faults.length || (each.shared && index < MOST_LISTED));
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
        ? forTheReader(error.sentence)
        : gettext(
            "Your spins are not checked yet: the site did not hand over its history. This browser will ask again when you next open this page.",
          );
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
