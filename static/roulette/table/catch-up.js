/**
 * Keeps the table true to what happened out of its sight: while the connection was lost, in another
 * tab, or at the desk.
 */

import { pagePlayer } from "../../casino/belongings.js";
import { gettext } from "../../casino/words.js";
import { dismiss, warn } from "./croupier.js";
import { showFate } from "./game.js";
import { showVoids, shownBalance } from "./info.js";
import { autoplaying, emit, on, spinning, table } from "./page.js";
import * as slip from "./slip.js";
import { unansweredSpin } from "./spin-request.js";
import { askStatus } from "./status.js";
import { openWindow } from "./windows.js";

const EVERY = 15_000;
const WHILE_CUT_OFF = 2000;
const CUT_OFF = gettext("No connection. The table will catch up as soon as it is back.");

let timer = 0;
/** Counts questions and spins. An answer from before either could give a result away, or undo one. */
let turn = 0;
let slipIsBehind = false;

/** @param {number} pause */
function catchUpIn(pause) {
  clearTimeout(timer);
  timer = setTimeout(catchUp, pause);
}

async function catchUp() {
  catchUpIn(EVERY);
  if (document.hidden || spinning() || autoplaying()) return;
  const [mine, spin] = [++turn, unansweredSpin()];
  const status = await askStatus(spin?.key);
  if (mine !== turn || spinning()) return;
  if (!status) {
    if (spin || slipIsBehind) catchUpIn(WHILE_CUT_OFF);
  } else if (status.player === pagePlayer) {
    if (spin) showFate(spin, status.round);
    show(status);
  } else if (status.player) location.reload();
  else if (spin) openWindow("sign-in");
}

/** @param {import("./status.js").Status} status */
function show({ balance, call, voided }) {
  table.dataset.croupier = call;
  showVoids(voided);
  if (slipIsBehind) dismiss(CUT_OFF);
  // The slip's answer brings the balance and the prisoners.
  if (slipIsBehind || (balance !== null && balance !== shownBalance())) slip.edit("look");
  slipIsBehind = false;
  emit("table-changed");
}

/** @param {{guess: import("./slip.js").Stakes}[]} edits The player's own, which were not made. */
function reportLoss(edits) {
  const hadChips = edits.some(({ guess }) => Object.values(guess).some((stake) => stake > 0));
  if (hadChips) warn(gettext("No connection. Your last chips were not placed."), { always: true });
  else if (edits.length) warn(gettext("No connection. Your bets were not changed."), { always: true });
  else if (!slipIsBehind) warn(CUT_OFF, { always: true });
  slipIsBehind = true;
  catchUpIn(WHILE_CUT_OFF);
}

export function watchStatus() {
  on("slip-lost", reportLoss);
  on("spin-start", () => (turn += 1));
  on("refused", ({ code }) => catchUpIn(code === "busy" ? WHILE_CUT_OFF : 0));
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  catchUpIn(unansweredSpin() ? WHILE_CUT_OFF : EVERY);
}
