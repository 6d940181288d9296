/** Plays the same bets again and again, each as an ordinary spin, until a rule says stop. */

import { formatMoneyShort, parseMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { warn } from "./croupier.js";
import { play } from "./game.js";
import { autoplaying, control, emit, find, on, table } from "./page.js";
import * as slip from "./slip.js";
import { openWindow } from "./windows.js";

/** @typedef {{spins: number, win: number, firstWin: boolean, risen: number, fallen: number}} Plan */

/** @type {Plan | null} */
let current = null;

/** @type {(plan: Plan, round: any, played: number, net: number) => string | undefined} */
function reasonToStop(plan, round, played, net) {
  if (round.won && plan.firstWin) return gettext("Autoplay stopped: that spin was a win.");
  if (round.won && round.returned >= plan.win) {
    return gettext("Autoplay stopped: that spin returned the amount that you set.");
  }
  if (net >= plan.risen) return gettext("Autoplay stopped: your balance has risen by the amount that you set.");
  if (-net >= plan.fallen) return gettext("Autoplay stopped: your balance has fallen by the amount that you set.");
  if (played >= plan.spins) return gettext("Autoplay stopped: all its spins have been played.");
  if (round.staked - net > plan.fallen) {
    return gettext("Autoplay stopped: your balance has fallen so far that another spin could pass the amount that you set.");
  }
}

async function run(/** @type {Plan} */ plan) {
  current = plan;
  show(plan.spins);
  await slip.settled();
  if (current === plan && slip.total() > plan.fallen) {
    stop(gettext("Autoplay did not start: one spin could lose more than the amount that you set."));
  }
  for (let played = 1, net = 0; current === plan; played += 1) {
    show(plan.spins - played + 1);
    const spun = await play({ whole: played > 1 });
    if (current !== plan) return;
    if (!spun) return stop();
    const { round } = spun;
    net += round.net;
    if (round.balance < round.staked) {
      return stop(gettext("Autoplay stopped: there is not enough money left for another spin."), true);
    }
    const reason = reasonToStop(plan, round, played, net);
    if (reason) return stop(reason);
    await spun.cleared;
    if (current !== plan) return;
    slip.edit(`lay ${slip.lastBets()}`, slip.readStakes(slip.lastBets()));
    const edits = await slip.settled();
    if (edits !== "made" && current === plan) {
      // A lost connection has been reported already.
      const { warning, cashier } = find("#slip").dataset;
      const words = edits === "refused" ? gettext("Autoplay stopped. %(reason)s", { reason: warning }) : undefined;
      stop(words, cashier !== undefined);
    }
  }
}

function stop(/** @type {string | undefined} */ words, cashier = false) {
  if (!current) return;
  current = null;
  show(0);
  if (words) warn(words, { always: true, cashier });
}

function show(/** @type {number} */ left) {
  table.classList.toggle("autoplaying", left > 0);
  control("autoplay").querySelector("span").textContent = left ? gettext("Stop (%(left)s)", { left }) : gettext("Autoplay");
  emit("table-changed");
}

export const toggleAutoplay = () => (autoplaying() ? stop() : openWindow("autoplay"));

/** An amount that cannot be read would be no limit at all, so it keeps autoplay from starting. */
function checkAmount(/** @type {HTMLInputElement} */ field) {
  const isFine = !field.value.trim() || parseMoney(field.value) > 0;
  const example = formatMoneyShort(2550);
  field.setCustomValidity(isFine ? "" : gettext("Enter an amount such as %(example)s, or nothing.", { example }));
}

function reasonFor(/** @type {{code?: string, reason?: string} | null} */ interruption) {
  if (interruption?.code === "reality_check") return gettext("Autoplay stopped: a reality check is due.");
  return interruption?.reason && gettext("Autoplay stopped: %(reason)s.", { reason: interruption.reason });
}

export function watchAutoplay() {
  /** @type {HTMLFormElement | null} Absent where the jurisdiction allows no autoplay. */
  const form = find("#autoplay-form");
  form?.addEventListener("input", ({ target }) => "amount" in target.dataset && checkAmount(target));
  form?.addEventListener("submit", () => {
    const fields = new FormData(form);
    const cents = (/** @type {string} */ name) => parseMoney(fields.get(name)) ?? Infinity;
    run({
      spins: Number(fields.get("spins")),
      firstWin: fields.has("first_win"),
      win: cents("win"),
      risen: cents("risen"),
      fallen: cents("fallen"),
    });
  });
  on("interrupt", (detail) => stop(reasonFor(detail)));
  document.addEventListener("visibilitychange", () => document.hidden && stop(gettext("Autoplay stopped: you left the tab.")));
}
