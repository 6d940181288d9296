/** A round's page: checks its receipt against the revealed seed, here in the browser. */

import { api } from "../casino/api.js";
import { gettext } from "../casino/words.js";
import { drawer, sha256 } from "./draw.js";
import { element } from "./elements.js";
import { Explained, forTheReader, gettext_lazy } from "./sentences.js";
import { Anchors } from "./verifier/anchors.js";
import { otherNumber } from "./verifier/draws.js";
import { Faulty, Fields } from "./verifier/fields.js";
import { openKeyring } from "./verifier/keys.js";
import { gamePayouts } from "./witness/recheck.js";

const output = document.querySelector("[data-round-check]");
const textOf = (selector) => document.querySelector(selector).textContent;

async function checkRound() {
  const names = ["payload", "signature", "key_id"];
  const receipt = new Fields(
    Object.fromEntries(names.map((name) => [name, textOf(`[data-receipt=${name}]`)])),
  );
  const { keys } = await api("GET", "/.well-known/fairwheel-keys.json");
  const keyring = await openKeyring(keys);
  await keyring.check(receipt);

  const round = Fields.parse(receipt.text("payload"));
  const serverSeed = textOf("[data-server-seed]");
  if ((await sha256(serverSeed)) !== round.text("server_seed_hash")) {
    throw new Faulty("commitment", gettext_lazy("The revealed seed does not match its commitment."));
  }
  const draw = await drawer(serverSeed);
  const { number } = await draw(round.text("client_seed"), round.integer("nonce"));
  for (const stated of [round.integer("number"), Number(output.dataset.number)]) {
    if (stated !== number) throw new Faulty("number", otherNumber(stated, number));
  }
  const isShared = round.text("type") === "shared_round";
  if (isShared) await new Anchors(keyring, [JSON.parse(textOf("#chain"))]).follow(round);
  (await gamePayouts()).round(round);
  return { number, isShared, hasPrisoners: round.text("zero_rule") === "en_prison" };
}

function say(tone, headline, detail) {
  output.append(element(`p.alert.verdict.${tone}`, element("strong", headline), " ", detail));
}

try {
  const { number, isShared, hasPrisoners } = await checkRound();
  const found = gettext(
    "The receipt is signed, the seed matches its hash and gives %(number)s, and the bets were paid by the rules.",
    { number },
  );
  const rest = [
    isShared && gettext("The seed leads to the chain’s signed anchor."),
    hasPrisoners && gettext("Prisoners are followed only by the check of your whole history."),
  ];
  say("success", gettext("Verified in this browser."), [found, ...rest].filter(Boolean).join(" "));
} catch (error) {
  const why = error instanceof Explained ? forTheReader(error.sentence) : gettext("Reload the page to try again.");
  if (error instanceof Faulty) say("error", gettext("This round failed its check."), why);
  else say("warning", gettext("Not checked."), why);
}
