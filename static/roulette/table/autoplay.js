/** Plays the same bets again and again, each as an ordinary spin, until a rule says stop. */

import { warn } from "./croupier.js";
import { play } from "./game.js";
import { isWin } from "./info.js";
import { autoplaying, control, emit, find, on, table } from "./page.js";
import * as slip from "./slip.js";
import { openWindow } from "./windows.js";

/** @typedef {{spins: number, win: number, firstWin: boolean, risen: number, fallen: number}} Plan */

/** @type {Plan | null} */
let current = null;

/** @type {(plan: Plan, round: any, played: number, net: number) => string | undefined} */
function reasonToStop(plan, round, played, net) {
  if (plan.firstWin && isWin(round)) return "that spin was a win";
  if (round.returned >= plan.win) return "that spin returned the amount that you set";
  if (net >= plan.risen) return "your balance has risen by the amount that you set";
  if (-net >= plan.fallen) return "your balance has fallen by the amount that you set";
  return played >= plan.spins ? "all its spins have been played" : undefined;
}

async function run(/** @type {Plan} */ plan) {
  current = plan;
  for (let played = 1, net = 0; current === plan; played += 1) {
    show(plan.spins - played + 1);
    const spun = await play({ whole: played > 1 });
    if (current !== plan) return;
    if (!spun) return stop();
    net += spun.round.net;
    const reason = reasonToStop(plan, spun.round, played, net);
    if (reason) return stop(reason);
    await spun.cleared;
    if (current !== plan) return;
    slip.edit(`lay ${slip.lastBets()}`, slip.readStakes(slip.lastBets()));
    if ((await slip.settled()) !== "made" && current === plan) stop("the bets could not be placed again");
  }
}

function stop(/** @type {string | undefined} */ reason) {
  if (!current) return;
  current = null;
  show(0);
  if (reason) warn(`Autoplay stopped: ${reason}.`, { always: true });
}

function show(/** @type {number} */ left) {
  table.classList.toggle("autoplaying", left > 0);
  control("autoplay").querySelector("span").textContent = left ? `Stop (${left})` : "Autoplay";
  emit("table-changed");
}

export const toggleAutoplay = () => (autoplaying() ? stop() : openWindow("autoplay"));

export function watchAutoplay() {
  /** @type {HTMLFormElement | null} Absent where the jurisdiction allows no autoplay. */
  const form = find("#autoplay-form");
  form?.addEventListener("submit", () => {
    const fields = new FormData(form);
    const cents = (/** @type {string} */ name) => Math.round(fields.get(name) * 100) || Infinity;
    run({
      spins: Number(fields.get("spins")),
      firstWin: fields.has("first_win"),
      win: cents("win"),
      risen: cents("risen"),
      fallen: cents("fallen"),
    });
  });
  on("interrupt", (detail) => stop(detail?.reason));
  document.addEventListener("visibilitychange", () => document.hidden && stop("you left the tab"));
}
