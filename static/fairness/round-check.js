/** A round's page: checks its receipt against the revealed seed, here in the browser. */

import { api } from "../casino/api.js";
import { drawer, sha256 } from "./draw.js";
import { element } from "./elements.js";
import { Faulty, Fields } from "./verifier/fields.js";
import { CannotCheck, openKeyring } from "./verifier/keys.js";
import { gamePayouts } from "./witness/recheck.js";

const output = document.querySelector("[data-round-check]");
const textOf = (selector) => document.querySelector(selector).textContent;

async function checkRound() {
  const names = ["payload", "signature", "key_id"];
  const receipt = new Fields(
    Object.fromEntries(names.map((name) => [name, textOf(`[data-receipt=${name}]`)])),
  );
  const { keys } = await api("GET", "/.well-known/fairwheel-keys.json");
  await (await openKeyring(keys)).check(receipt);

  const round = Fields.parse(receipt.text("payload"));
  const serverSeed = textOf("[data-server-seed]");
  if ((await sha256(serverSeed)) !== round.text("server_seed_hash")) {
    throw new Faulty("commitment", "The revealed seed does not match its commitment.");
  }
  const draw = await drawer(serverSeed);
  const { number } = await draw(round.text("client_seed"), round.integer("nonce"));
  for (const stated of [round.integer("number"), Number(output.dataset.number)]) {
    if (stated !== number) throw new Faulty("number", `Its number is ${stated}, but its seeds give ${number}.`);
  }
  (await gamePayouts()).round(round);
  return { number, hasPrisoners: round.text("zero_rule") === "en_prison" };
}

function say(tone, headline, detail) {
  output.append(element(`p.alert.verdict.${tone}`, element("strong", headline), " ", detail));
}

try {
  const { number, hasPrisoners } = await checkRound();
  const found = `the seed matches its hash and gives ${number}, and the bets were paid by the rules`;
  const rest = hasPrisoners ? " Prisoners are followed only by the check of your whole history." : "";
  say("success", "Verified in this browser.", `The receipt is signed, ${found}.${rest}`);
} catch (error) {
  if (error instanceof Faulty) say("error", "This round failed its check.", error.message);
  else say("warning", "Not checked.", error instanceof CannotCheck ? error.message : "Reload the page to try again.");
}
