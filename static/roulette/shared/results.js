/** Shows how a shared spin ended, to someone who played it, watched it or missed it. */

import { api } from "../../casino/api.js";
import { formatMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { callResult, warn } from "../table/croupier.js";
import { listNumbers, showNumber } from "../table/info.js";
import { mark } from "../table/marker.js";
import { enter, facts } from "../table/page.js";
import { payOut } from "../table/payout.js";
import * as slip from "../table/slip.js";
import { sound } from "../table/sound.js";

/** With no chips to pay, this keeps the number up until the next spin opens. */
const WATCHING_PACE = 1.4;

/** The pockets run red and black in turn from the zero. */
function resultOf(/** @type {import("./feed.js").ClosedSpin} */ { number, server_seed_hash: id }) {
  const place = facts.wheel.indexOf(number);
  return { id, number, colour: place ? ["black", "red"][place % 2] : "green" };
}

/**
 * @param {import("./feed.js").ClosedSpin} last
 * @param {boolean} isFresh Only a ball that has just landed is called.
 */
export function showWatched(last, isFresh) {
  const result = resultOf(last);
  showNumber(result);
  mark(last.number);
  if (!isFresh) return;
  enter("paying");
  payOut({ bets: [], prisoners: [], returned: 0 }, WATCHING_PACE);
  callResult(result, "", false);
  sound("landing");
}

/** Fill in the numbers that came before this spin while the page was not looking. */
export async function listMissed(/** @type {import("./feed.js").ClosedSpin} */ last) {
  const answer = await api("GET", `shared-tables/${facts.slug}/spins/`).catch(() => null);
  const spins = (answer?.results ?? []).map(resultOf);
  // Any that is newer may still be in the air.
  const from = spins.findIndex((/** @type {{id: string}} */ { id }) => id === last.server_seed_hash);
  if (from >= 0) listNumbers(spins.slice(from));
}

/**
 * Say what became of chips whose ball this page did not show.
 * @param {import("./seat.js").Seat} seat
 * @param {any} round The player's latest at this table, or null.
 */
export function tellFate(seat, round) {
  if (round?.server_seed_hash === seat.hash) {
    slip.rememberBets(round.bets);
    const [staked, returned] = [round.staked, round.returned].map(formatMoney);
    const words = gettext(
      "Your last spin was played: the number was %(number)s. You staked %(staked)s, and %(returned)s came back.",
      { number: round.number, staked, returned },
    );
    return warn(words, { always: true, cashier: !round.balance });
  }
  // After a later round from another device, only the history can tell.
  const isOvertaken = round && Date.parse(round.played_at) > Date.parse(seat.spin.opens_at);
  if (!isOvertaken && (seat.standing.bets.length || seat.unanswered)) {
    warn(gettext("Your last spin was not played, and nothing was staked."), { always: true });
  }
}
