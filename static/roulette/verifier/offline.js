/** The offline verifier's page. */

import { bulletList, counted, element } from "../../fairness/elements.js";
import { Anchors } from "../../fairness/verifier/anchors.js";
import { checkHistory, nameOf } from "../../fairness/verifier/check.js";
import { CannotCheck, readKey } from "../../fairness/verifier/keys.js";
import { readHistory, Unreadable } from "../../fairness/verifier/reading.js";
import { RoulettePayouts } from "./payouts.js";

const MOST_FAULTS_LISTED = 20;
const form = document.querySelector("form");
const output = document.querySelector("[data-report]");

const describe = ({ place, message }) => `${nameOf(place)}: ${message}`;

function verdictOf({ faults: [first, ...others], verified, secret }) {
  if (first) {
    return element(
      "div.alert.verdict.error",
      element("p", element("strong", "Faulty."), " ", describe(first)),
      others.length > 0 && bulletList(others.map(describe), MOST_FAULTS_LISTED),
    );
  }
  const advice = `To verify the ${counted(secret, "round")} on a seed still secret, rotate and export again.`;
  return element(
    "div.alert.verdict.success",
    element("p", element("strong", "Sound."), ` No fault found, and ${counted(verified.length, "round")} verified.`),
    secret > 0 && element("p", advice),
  );
}

function detailsOf(report, pinned) {
  const fact = (name, value, tag = "dd") => element("div", element("dt", name), element(tag, value));
  const figure = (name, count) => fact(name, count.toLocaleString("en"));
  const source = pinned ? "the key that you entered" : "from the file: compare it with the site’s";
  const dated = (each) => `${nameOf(each.place)}, ${each.at}: ${each.message}`;
  const [interventions, dropped] = [report.interventions.map(dated), report.dropped.map(dated)];
  return element(
    "div.card.stack.verdict",
    element(
      "dl.stats",
      figure("Receipts", report.receipts),
      figure("Rounds", report.rounds),
      figure("Verified", report.verified.length),
      figure("Seed still secret", report.secret),
    ),
    element("h2", "Refunds, voids and retirements"),
    interventions.length ? bulletList(interventions) : element("p.muted", "None."),
    dropped.length > 0 && element("h2", "Slips dropped at shared tables"),
    dropped.length > 0 && bulletList(dropped),
    element("dl.seed-facts", ...report.fingerprints.map((each) => fact(`Key fingerprint (${source})`, each, "dd.mono"))),
  );
}

async function examine(file, pinned, onProgress) {
  if (!file) throw new Unreadable("Choose the file that you exported.");
  if (pinned && !readKey(pinned)) {
    throw new Unreadable("That is not a public key: it is 32 bytes in base64 (44 characters).");
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Unreadable("The file could not be opened. Choose it again.");
  });
  const history = readHistory(new Uint8Array(bytes));
  const report = await checkHistory(history, new RoulettePayouts(), {
    pinned,
    Anchors,
    onProgress: (done) => onProgress(done / history.receipts.length),
  });
  return [verdictOf(report), detailsOf(report, pinned)];
}

async function checkFile(event) {
  event.preventDefault();
  const meter = element("meter");
  meter.ariaLabel = "Progress of the check";
  output.replaceChildren(meter);
  const { history, key } = form.elements;
  const shown = await examine(history.files[0], key.value.trim(), (share) => (meter.value = share)).catch(
    (error) => {
      const expected = error instanceof Unreadable || error instanceof CannotCheck;
      return [element("p.alert.warning", expected ? error.message : `The check broke off: ${error}`)];
    },
  );
  // If another file was chosen meanwhile, this result is no longer the one asked for.
  if (meter.isConnected) output.replaceChildren(...shown);
}

form.addEventListener("submit", checkFile);
form.elements.history.addEventListener("change", checkFile);
