/** What roulette pays, written from the rules and sharing no code with the server. */

import { gettext_lazy } from "../../fairness/sentences.js";
import { amount, Faulty, sumOf } from "../../fairness/verifier/fields.js";

const REDS = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];
const GRID = Array.from({ length: 36 }, (_, index) => index + 1);
const ZERO_RULES = ["none", "la_partage", "en_prison"];

const EVEN_MONEY = {
  red: (n) => REDS.includes(n),
  black: (n) => !REDS.includes(n),
  odd: (n) => n % 2 === 1,
  even: (n) => n % 2 === 0,
  low: (n) => n <= 18,
  high: (n) => n >= 19,
};

function* insideSpots() {
  yield* [[0], [0, 1], [0, 2], [0, 3], [0, 1, 2], [0, 2, 3], [0, 1, 2, 3]];
  for (const n of GRID) {
    const shapes = [[0], [0, 3]];
    if (n % 3 !== 0) shapes.push([0, 1], [0, 1, 3, 4]);
    if (n % 3 === 1) shapes.push([0, 1, 2], [0, 1, 2, 3, 4, 5]);
    yield* shapes.map((shape) => shape.map((step) => n + step)).filter((all) => all.at(-1) <= 36);
  }
}

function* allSpots() {
  for (const numbers of insideSpots()) yield [numbers.join("-"), numbers];
  for (const [name, holds] of Object.entries(EVEN_MONEY)) yield [name, GRID.filter(holds)];
  const thirds = { dozen: (n) => Math.ceil(n / 12), column: (n) => n % 3 || 3 };
  for (const [name, third] of Object.entries(thirds)) {
    for (const k of [1, 2, 3]) yield [`${name}-${k}`, GRID.filter((n) => third(n) === k)];
    for (const k of [1, 2]) {
      yield [`${name}s-${k}-${k + 1}`, GRID.filter((n) => [k, k + 1].includes(third(n)))];
    }
  }
}

/** The numbers that each spot covers, by its id. */
const COVERED = new Map(allSpots());

/** @param {Fields} stated A bet or a prisoner, as a receipt has it. */
export function readBet(stated) {
  const [spot, stake] = [stated.text("spot"), stated.integer("stake")];
  if (!COVERED.has(spot) || stake < 1) throw new Faulty("malformed", gettext_lazy("It has a bet that cannot be placed."));
  return { spot, stake };
}

function settleBet({ spot, stake }, number, zeroRule) {
  const covered = COVERED.get(spot);
  if (covered.includes(number)) return { outcome: "won", returned: (stake * 36) / covered.length };
  if (number === 0 && covered.length === 18) {
    if (zeroRule === "la_partage") return { outcome: "halved", returned: stake / 2 };
    if (zeroRule === "en_prison") return { outcome: "imprisoned", returned: 0 };
  }
  return { outcome: "lost", returned: 0 };
}

export function settleInCents(bet, number, zeroRule) {
  const due = settleBet(bet, number, zeroRule);
  if (Number.isInteger(due.returned)) return due;
  throw new Faulty("payout", gettext_lazy("The bet on %(spot)s cannot be paid in whole cents.", { spot: bet.spot }));
}

export function settlePrisoner({ spot, stake, depth }, number) {
  if (number === 0) return { outcome: "held", returned: 0, depth: 2 };
  if (!COVERED.get(spot).includes(number)) return { outcome: "lost", returned: 0, depth: 0 };
  if (depth === 2) return { outcome: "held", returned: 0, depth: 1 };
  return { outcome: "freed", returned: stake, depth: 0 };
}

/** @returns {object | null} How a receipt's settlement differs from what is due, if it does. */
export function difference(stated, due) {
  const [returned, outcome] = [stated.integer("returned"), stated.text("outcome")];
  if (returned === due.returned && outcome === due.outcome) return null;
  return { returned: amount(returned), outcome, due: amount(due.returned), rightly: due.outcome };
}

/** @param {Fields} round */
export function checkBets(round) {
  const [number, zeroRule] = [round.integer("number"), round.text("zero_rule")];
  if (round.text("game") !== "roulette" || !ZERO_RULES.includes(zeroRule)) {
    throw new Faulty("malformed", gettext_lazy("Its game or zero rule is unknown."));
  }
  if (number < 0 || number > 36) {
    throw new Faulty("number", gettext_lazy("Its number is %(number)s, which is not on the wheel.", { number }));
  }
  for (const stated of round.objects("bets")) {
    const bet = readBet(stated);
    const differs = difference(stated, settleInCents(bet, number, zeroRule));
    if (!differs) continue;
    throw new Faulty(
      "payout",
      gettext_lazy(
        "The bet of %(stake)s on %(spot)s returned %(returned)s (%(outcome)s), but is due %(due)s (%(rightly)s).",
        { stake: amount(bet.stake), spot: bet.spot, ...differs },
      ),
    );
  }
}

/** @param {Fields} round */
export function checkSums(round) {
  const bets = round.objects("bets");
  const sums = {
    staked: sumOf(bets, "stake"),
    returned: sumOf([...bets, ...round.objects("prisoners")], "returned"),
  };
  for (const [name, due] of Object.entries(sums)) {
    const stated = round.integer(name);
    if (stated !== due) {
      const both = { stated: amount(stated), due: amount(due) };
      const why =
        name === "staked"
          ? gettext_lazy("It says %(stated)s was staked, but its bets add up to %(due)s.", both)
          : gettext_lazy("It says %(stated)s was returned, but its bets add up to %(due)s.", both);
      throw new Faulty("payout", why);
    }
  }
}
