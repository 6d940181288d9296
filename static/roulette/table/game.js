/** One round, from "No more bets" to a clear layout. */

import { formatMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { lay, setCancelling } from "./betting.js";
import { callResult, dismiss, invite, say, warn } from "./croupier.js";
import { clearResult, showResult } from "./info.js";
import { clearMarker, mark } from "./marker.js";
import { options } from "./options.js";
import { emit, enter, facts, find, inDoubt, interruptions, locked, spinning, table } from "./page.js";
import { endPayout, payOut } from "./payout.js";
import * as slip from "./slip.js";
import { ballSound, sound } from "./sound.js";
import { isStillWanted, learnFate, newSpin, requestSpin, unansweredSpin, UNKNOWN } from "./spin-request.js";
import { reducedMotion, Wheel } from "./wheel.js";
import { openWindow } from "./windows.js";

const SPEEDS = {
  normal: { seconds: 6, pace: 1 },
  fast: { seconds: 2, pace: 0.55 },
  instant: { seconds: 0, pace: 0.25 },
};

export const wheel = new Wheel(find("[data-wheel]"));
let skipped = false;

/**
 * Spin what is on the layout, once every click has been answered.
 * @param {{whole?: boolean}} [terms] With `whole`, a refused edit calls the spin off.
 * @returns {Promise<{round: any, cleared: Promise<void>} | null>} When the ball has landed.
 */
export async function play({ whole = false } = {}) {
  if (spinning() || inDoubt()) return null;
  const asked = interruptions;
  // Spin during the payout may only mean "get on with it", which deserves no warning.
  const hurried = table.dataset.phase === "paying";
  endPayout();
  setCancelling(false);
  skipped = false;
  enter("spinning");
  const edits = await slip.settled();
  if (asked === interruptions && (edits === "made" || (edits === "refused" && !whole))) {
    const atStake = slip.total() || slip.hasPrisoners();
    if (atStake && facts.signedIn) return present(newSpin(slip.bets()));
    if (!facts.signedIn) openWindow("sign-in");
    else if (!hurried) warn(gettext("Place a bet first."), { always: true });
  }
  enter("betting");
  return null;
}

export function rebetAndSpin() {
  if (locked()) return;
  lay(slip.lastBets());
  play({ whole: true });
}

export function skip() {
  if (!facts.quickPlay) return;
  skipped = true;
  wheel.skip();
}

export function newGame() {
  endPayout();
  clearMarker();
  clearResult();
  dismiss();
  invite();
}

/** Take up where this tab left off: a spin with no answer yet, or chips on the layout. */
export async function resume() {
  const spin = unansweredSpin();
  if (spin && !isStillWanted(spin)) return refuse({ ...UNKNOWN, details: UNKNOWN });
  if (spin) enter("spinning");
  skipped = true;
  if (!(spin && (await present(spin)))) slip.restore();
}

/** Show what became of a spin that got no answer. The round is null if it was not played. */
export function showFate(/** @type {any} */ spin, /** @type {any} */ round) {
  learnFate(spin, round);
  delete table.dataset.doubt;
  if (!round) {
    lay(slip.textOf(spin.bets));
    return warn(gettext("Your last spin was not played, and nothing was staked."), { always: true });
  }
  wheel.spinTo(round.number, 0);
  land(round, 1);
  const [staked, returned] = [round.staked, round.returned].map(formatMoney);
  const words = gettext(
    "Your last spin was played: the number was %(number)s. You staked %(staked)s, and %(returned)s came back.",
    { number: round.number, staked, returned },
  );
  warn(words, { always: true, cashier: !round.balance });
}

async function present(/** @type {any} */ spin) {
  emit("spin-start");
  clearMarker();
  clearResult();
  dismiss();
  say(gettext("No more bets"));

  let round;
  try {
    round = await requestSpin(spin, () =>
      warn(gettext("No answer yet. Asking again: your bet cannot be taken twice."), { always: true }),
    );
  } catch (refusal) {
    return refuse(refusal);
  }
  slip.forget();
  dismiss();

  const { seconds, pace } = SPEEDS[options().speed];
  // With nothing to watch there is little to wait for, where the jurisdiction lets a spin be short.
  const brief = reducedMotion() && facts.quickPlay;
  const time = skipped ? 0 : Math.min(seconds, brief ? 1 : seconds);
  const hush = ballSound(time);
  await wheel.spinTo(round.number, time);
  hush();
  return { round, cleared: land(round, pace) };
}

/** @type {(round: any, pace: number) => Promise<void>} */
export function land(round, pace) {
  enter("paying");
  const cleared = payOut(round, pace);
  slip.clearAfter(round);
  showResult(round);
  mark(round.number);
  callResult(round, outcomeOf(round), round.won);
  sound(round.won ? "win" : "landing");
  emit("spin-end", { round });
  if (!round.balance) warn(gettext("Your balance is empty."), { always: true, cashier: true });
  return cleared;
}

function outcomeOf(/** @type {any} */ round) {
  const amount = formatMoney(round.returned);
  const waiting = [...round.bets, ...round.prisoners].some(({ outcome }) =>
    ["imprisoned", "held"].includes(outcome),
  );
  const money = round.won
    ? gettext("You win %(amount)s", { amount })
    : round.returned && gettext("%(amount)s returned", { amount });
  return [money, waiting && gettext("En prison")].filter(Boolean).join(" · ") || gettext("No win");
}

function refuse(/** @type {any} */ refusal) {
  if (refusal.code === "busy") {
    // Left on the layout, a bet that was played after all would be staked a second time.
    table.dataset.doubt = "";
    slip.clear();
  }
  enter("betting");
  emit("spin-end", { round: null });
  if (!refusal.code) throw refusal;
  if (refusal.code === "not_signed_in") openWindow("sign-in");
  else warn(refusal.message, { always: true, cashier: refusal.code === "insufficient_funds" });
  sound("refusal");
  emit("refused", refusal.details);
  return null;
}
