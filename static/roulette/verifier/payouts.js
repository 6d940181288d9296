/** Settles every round again, and follows each prisoner until it leaves the table. */

import { gettext_lazy } from "../../fairness/sentences.js";
import { amount, Faulty, sumOf } from "../../fairness/verifier/fields.js";
import { checkBets, checkSums, difference, readBet, settleInCents, settlePrisoner } from "./settlement.js";

/** A prisoner is known by the round that made it and its spot. */
const prisonerName = (round, spot) => JSON.stringify([round, spot]);
const nameIn = (stated) => prisonerName(stated.text("round"), stated.text("spot"));
const which = (stated) => ({ round: stated.text("round"), spot: stated.text("spot") });

/** Take a prisoner that a receipt lists from among those that are waiting. */
function takeFrom(waiting, stated) {
  const name = nameIn(stated);
  const prisoner = waiting.get(name);
  waiting.delete(name);
  if (prisoner?.stake === stated.integer("stake")) return prisoner;
  throw new Faulty(
    "prisoner",
    gettext_lazy("It lists the prisoner on %(spot)s from round %(round)s, which was not waiting with that stake.", which(stated)),
  );
}

function checkPrisoners(round, waiting) {
  for (const stated of round.objects("prisoners")) {
    const due = settlePrisoner(takeFrom(waiting, stated), round.integer("number"));
    const differs = difference(stated, due);
    if (differs) {
      const why = gettext_lazy(
        "It settles the prisoner on %(spot)s from round %(round)s wrongly: it returned %(returned)s (%(outcome)s), but is due %(due)s (%(rightly)s).",
        { ...which(stated), ...differs },
      );
      throw new Faulty("prisoner", why);
    }
    if (stated.integer("depth") !== due.depth) {
      const why = gettext_lazy(
        "It should leave the prisoner on %(spot)s from round %(round)s at depth %(depth)s.",
        { ...which(stated), depth: due.depth },
      );
      throw new Faulty("prisoner", why);
    }
  }
  const [vanished] = waiting.values();
  if (vanished) {
    const why = gettext_lazy("A prisoner vanished: it leaves out the prisoner on %(spot)s from round %(round)s.", vanished);
    throw new Faulty("prisoner", why);
  }
}

export class RoulettePayouts {
  #prison = new Map();
  #zeroRules = new Map();
  #voided = new Set();
  /** By round: its stakes, less all that its own bets have returned. A void moves this. */
  #unreturned = new Map();
  #fromStart;
  /** The prisoners that waited when the seeds last changed, where the next excerpt will start. */
  carried = [];

  /**
   * @param {object} [options]
   * @param {boolean} [options.fromStart] False for an excerpt, whose past is not checked.
   * @param {object[]} [options.carried] From the check of the excerpt before this one.
   */
  constructor({ fromStart = true, carried = [] } = {}) {
    this.#fromStart = fromStart;
    for (const each of carried) this.#prison.set(prisonerName(each.round, each.spot), each);
  }

  seedsChanged() {
    this.carried = [...this.#prison.values()];
  }

  round(payload) {
    const [id, table, zeroRule] = ["id", "table", "zero_rule"].map((name) => payload.text(name));
    if (this.#unreturned.has(id)) throw new Faulty("malformed", gettext_lazy("An earlier round has the same id."));
    const waiting = this.#release((prisoner) => prisoner.table === table);
    for (const stated of payload.objects("prisoners")) {
      if (this.#isUnseen(stated.text("round")) && !waiting.has(nameIn(stated))) {
        // Only one at depth 2 is still held after its bet comes up, and zero treats both alike.
        waiting.set(nameIn(stated), { ...readBet(stated), ...which(stated), depth: stated.integer("depth") ? 2 : 1 });
      }
    }
    // The books follow what the receipt says, so that one fault is not found again and again.
    this.#book(id, table, payload);

    if (payload.text("type") === "shared_round" && ["la_partage", "en_prison"].includes(zeroRule)) {
      throw new Faulty("payout", gettext_lazy("It has a zero rule, which no shared table has."));
    }
    if (!this.#zeroRules.has(table)) this.#zeroRules.set(table, zeroRule);
    if (this.#zeroRules.get(table) !== zeroRule) {
      throw new Faulty("payout", gettext_lazy("Its zero rule is not the one that this table had before."));
    }
    if (!payload.objects("bets").length && !payload.objects("prisoners").length) {
      throw new Faulty("nonce", gettext_lazy("It has no bet and no prisoner, and only uses up a nonce."));
    }
    checkBets(payload);
    checkPrisoners(payload, waiting);
    checkSums(payload);
  }

  /** What a slip that was not played would have returned, if its number is known. */
  wouldReturn(slip, number) {
    const bets = slip.objects("bets").map(readBet);
    const [stated, due] = [slip.integer("staked"), sumOf(slip.objects("bets"), "stake")];
    if (stated !== due) {
      const both = { stated: amount(stated), due: amount(due) };
      throw new Faulty("payout", gettext_lazy("It says %(stated)s was staked, but its bets add up to %(due)s.", both));
    }
    return number === null ? null : bets.reduce((sum, bet) => sum + settleInCents(bet, number, "none").returned, 0);
  }

  refund(payload) {
    for (const stated of payload.objects("prisoners")) {
      this.#takeOff(stated);
      this.#credit(stated.text("round"), stated.integer("stake"));
    }
  }

  void(payload) {
    const id = payload.text("round");
    if (this.#voided.has(id) || (this.#fromStart && !this.#unreturned.has(id))) {
      throw new Faulty("void", gettext_lazy("That round was never played, or is void already."));
    }
    this.#voided.add(id);
    for (const stated of payload.objects("prisoners")) {
      if (stated.text("round") !== id) {
        throw new Faulty("prisoner", gettext_lazy("It takes off the prisoner on %(spot)s from round %(round)s.", which(stated)));
      }
      this.#takeOff(stated);
    }
    const [left] = this.#release((prisoner) => prisoner.round === id).values();
    if (left) {
      throw new Faulty("prisoner", gettext_lazy("It does not account for the prisoner on %(spot)s from round %(round)s.", left));
    }
    if (this.#isUnseen(id)) return;
    const [due, shortfall] = [this.#unreturned.get(id), payload.integer("shortfall")];
    if (payload.integer("amount") - shortfall !== due || shortfall < 0 || shortfall > Math.max(0, -due)) {
      const why = gettext_lazy("Undoing the round comes to %(due)s, which it does not move.", { due: amount(due) });
      throw new Faulty("void", why);
    }
  }

  #isUnseen(round) {
    return !this.#fromStart && !this.#unreturned.has(round);
  }

  #book(id, table, payload) {
    const imprison = (round, stated, depth) => {
      const bet = readBet(stated);
      this.#prison.set(prisonerName(round, bet.spot), { ...bet, round, table, depth });
    };
    const bets = payload.objects("bets");
    this.#unreturned.set(id, sumOf(bets, "stake") - sumOf(bets, "returned"));
    for (const stated of payload.objects("prisoners")) {
      const round = stated.text("round");
      if (this.#fromStart && !this.#unreturned.has(round)) continue;
      this.#credit(round, stated.integer("returned"));
      if (stated.text("outcome") === "held") imprison(round, stated, stated.integer("depth"));
    }
    if (new Set(bets.map((bet) => bet.text("spot"))).size < bets.length) {
      throw new Faulty("malformed", gettext_lazy("It lists a spot twice."));
    }
    for (const stated of bets) if (stated.text("outcome") === "imprisoned") imprison(id, stated, 1);
  }

  #credit(round, returned) {
    if (this.#unreturned.has(round)) this.#unreturned.set(round, this.#unreturned.get(round) - returned);
  }

  #takeOff(stated) {
    const isKnown = this.#prison.has(nameIn(stated)) || !this.#isUnseen(stated.text("round"));
    if (isKnown) takeFrom(this.#prison, stated);
  }

  #release(chosen) {
    const released = new Map([...this.#prison].filter(([, prisoner]) => chosen(prisoner)));
    for (const name of released.keys()) this.#prison.delete(name);
    return released;
  }
}

/** What the witness and a round's page ask of a game. */
export const excerptPayouts = (carried) => new RoulettePayouts({ fromStart: false, carried });
