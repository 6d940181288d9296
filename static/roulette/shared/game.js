/** A shared table's round, from the first chip to a clear layout. The server's clock drives it. */

import { gettext } from "../../casino/words.js";
import { checkLanding } from "../../fairness/shared/witness.js";
import { setCancelling } from "../table/betting.js";
import { dismiss, say, warn } from "../table/croupier.js";
import { land, wheel } from "../table/game.js";
import { clearResult } from "../table/info.js";
import { clearMarker } from "../table/marker.js";
import { control, emit, enter, facts, on, spinning, table } from "../table/page.js";
import { endPayout } from "../table/payout.js";
import * as slip from "../table/slip.js";
import { ballSound } from "../table/sound.js";
import { openWindow } from "../table/windows.js";
import { followBall } from "./ball.js";
import { callTheTime, showCompany, showSeat, sweepOthers } from "./display.js";
import { listMissed, showWatched, tellFate } from "./results.js";
import { askSeat, sameBets, Seat, showBets, stakeOn, tabs } from "./seat.js";

/** The payout has to fit between the landing and the next spin. */
const PACE = 0.55;
/** Milliseconds after its close, from which a spin is old news and is not shown being paid. */
const FRESH = 12_000;
const FAILURES_TO_TELL = 2;
const CUT_OFF = gettext("No connection. The table will catch up as soon as it is back.");

/** @type {import("./feed.js").Feed} */
let feed;
/** @type {Seat} The one whose chips are on the layout. */
let seat;
/** @type {Seat | null} An earlier one, whose fate the page has yet to learn. */
let untold = null;
/** @type {ReturnType<typeof askSeat> | null} Asked for as the ball is thrown. */
let fate = null;
/** @type {import("./seat.js").Bets | null} The bets of the round whose ball is in the air. */
let riding = null;
let hush = () => {};
let wasCutOff = false;
/** When the player changed the layout before the first state had come, if they did. */
let editedEarlyAt = 0;

function stopBets() {
  if (spinning()) return;
  endPayout();
  setCancelling(false);
  enter("spinning");
  emit("spin-start", { shared: true });
  clearMarker();
  clearResult();
  if (!wasCutOff) dismiss();
  say(gettext("No more bets"));
}

function closeSeat() {
  if (seat.isClosed) return;
  stopBets();
  seat.close();
}

/** @param {import("./feed.js").State} state The first that this page is given. */
function sitDown(state) {
  seat = new Seat(feed);
  if (editedEarlyAt) {
    seat.want(editedEarlyAt);
    seat.send();
  }
  // No ball will land for a number that the page came with, so it is checked now.
  if ((state.last?.server_seed_hash ?? "") === facts.shown) {
    askSeat().then((answer) => checkLanding(facts.slug, state, answer?.round));
  }
}

/** @param {import("./feed.js").State} state */
function follow(state) {
  if (!seat) sitDown(state);
  if (wasCutOff) {
    wasCutOff = false;
    dismiss(CUT_OFF);
    seat.look();
  }
  if (state.spin.server_seed_hash !== seat.hash) closeSeat();
  else {
    seat.update(state);
    showOpenSpin();
  }
  if (untold && !spinning()) learnFate(untold);
  emit("shared-state", { state });
}

function showOpenSpin() {
  if (feed.until(seat.spin.opens_at) <= 0) showCompany(seat.spin, (spot) => seat.ownShare(spot));
}

/** @returns {string | undefined} The croupier's words while no chip could be taken. */
function lull() {
  if (wasCutOff) return gettext("Reconnecting…");
  if (seat.chain.announcement && !seat.chain.client_seed) return gettext("This table is closed");
  return table.dataset.lull;
}

function keepTime() {
  const left = feed.until(seat.spin.closes_at);
  if (left <= 0) closeSeat();
  callTheTime(seat.isClosed ? Infinity : left, lull());
  if (feed.failures < FAILURES_TO_TELL || wasCutOff) return;
  wasCutOff = true;
  warn(CUT_OFF, { always: true });
}

/** A page that wakes under a later ball must not show its old chips as riding on that one. */
function leaveOldSeat() {
  seat.hasLeft = true;
  if (seat.standing.bets.length || seat.unanswered) untold = seat;
  seat = new Seat(feed);
  slip.replace("");
}

/** @type {(last: import("./feed.js").ClosedSpin, seconds: number) => void} */
function throwBall(last, seconds) {
  stopBets();
  if (seat.isClosed && seat.hash !== last.server_seed_hash) leaveOldSeat();
  showCompany(last, (spot) => stakeOn(seat.standing.bets, spot));
  hush = ballSound(seconds);
  fate = askSeat().then((answer) => {
    const round = answer?.round;
    if (round?.server_seed_hash !== last.server_seed_hash) return answer;
    // The round has the last word on what stood, after a lost answer or a reload.
    riding = round.bets;
    showCompany(last, (spot) => stakeOn(round.bets, spot));
    if (!sameBets(round.bets, slip.bets())) {
      showBets(round.bets);
      dismiss();
    }
    showChips();
    return answer;
  });
}

/** @param {import("./feed.js").ClosedSpin} [last] None, if the spin was cancelled. */
async function finish(last) {
  hush();
  const [ended, answer] = [seat, await (fate ?? askSeat())];
  fate = riding = null;
  ended.hasLeft = ended.isClosed;
  if (ended.isClosed) seat = new Seat(feed);
  const round = answer?.round;
  const isFresh = last !== undefined && -feed.until(last.closed_at) < FRESH;
  const isPaidNow = isFresh && round?.server_seed_hash === last?.server_seed_hash;

  if (last) sweepOthers(last.number);
  if (isPaidNow) land(round, PACE);
  else {
    if (ended.isClosed) slip.replace("");
    if (last) showWatched(last, isFresh);
    if (spinning()) enter("betting");
    slip.edit("look");
    emit("spin-end", { round: null });
  }
  showOpenSpin();
  if (!last && ended.isClosed && ended.spin.closes_at) warn(gettext("The spin was cancelled."), { always: true });
  if (last && last.server_seed_hash !== ended.hash) listMissed(last);
  if (ended.isClosed && !(isPaidNow && round.server_seed_hash === ended.hash)) {
    if (answer) tellFate(ended, round);
    else untold = ended;
  }
  checkLanding(facts.slug, feed.state, round);
}

async function learnFate(/** @type {Seat} */ ended) {
  untold = null;
  const answer = await askSeat();
  if (!answer) untold = ended;
  else if (!spinning()) tellFate(ended, answer.round);
}

function showChips() {
  if (riding) showSeat({ status: "on", standing: { bets: riding }, isClosed: true });
  else if (seat) showSeat(seat);
}

function pressBet() {
  if (!facts.signedIn) return openWindow("sign-in");
  if (spinning() || seat?.status !== "held") return;
  dismiss();
  seat.want();
  seat.send();
  emit("table-changed");
}

function noteEdit() {
  if (!facts.signedIn) warn(gettext("You are watching. Press Bet to sign in and play."));
  else if (seat) seat.want();
  else editedEarlyAt = Date.now();
}

/** @param {import("./feed.js").Feed} source */
export function playAlong(source) {
  feed = source;
  feed.onState(follow);
  feed.onTick(keepTime);
  followBall(feed, wheel, { onThrow: throwBall, onLand: finish, onCancel: () => finish(), shown: facts.shown });
  on("bets-edited", noteEdit);
  on("slip-answered", () => seat?.send());
  on("table-changed", showChips);
  on("interrupt", () => seat?.hold());
  control("bet").addEventListener("click", pressBet);
  document.addEventListener("visibilitychange", () => document.hidden || seat?.look());
  addEventListener("focus", () => seat?.look());
  tabs.addEventListener("message", () => document.hidden || seat?.look());
}
