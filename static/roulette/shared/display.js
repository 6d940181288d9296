/** What a shared table's page shows between spins: whose chips are on, and the croupier's calls. */

import { formatMoney } from "../../casino/money.js";
import { gettext, ngettext, pgettext } from "../../casino/words.js";
import { dismiss, invite, warn, whisper } from "../table/croupier.js";
import { control, facts, find, layout, numbersOf, spots, table } from "../table/page.js";
import * as slip from "../table/slip.js";
import { LAST_CALL } from "./countdown.js";
import { drawOthers } from "./others.js";

const LABELS = {
  empty: pgettext("slip", "No chips"),
  held: pgettext("slip", "Bet"),
  sending: pgettext("slip", "Sending"),
  on: pgettext("slip", "Chips on"),
};

const NOT_ON = gettext("These chips are not on. Press Bet to play them.");

const button = control("bet");
const others = layout.appendChild(Object.assign(document.createElement("div"), { className: "others", ariaHidden: "true" }));

/** @param {{status: keyof typeof LABELS, standing: {bets: import("./seat.js").Bets}, isClosed: boolean}} seat */
export function showSeat({ status, standing, isClosed }) {
  for (const chip of layout.querySelectorAll("#slip [data-bet]")) {
    const { bet, stake } = /** @type {HTMLElement} */ (chip).dataset;
    const isOn = standing.bets.some((each) => each.spot === bet && each.stake === Number(stake));
    chip.toggleAttribute("data-pending", !isOn);
  }
  if (status === "on" && button.dataset.slip !== "on") {
    whisper(gettext("Your chips are on: %(amount)s", { amount: formatMoney(slip.total()) }));
  }
  if (status === "held" && button.dataset.slip !== "held" && facts.signedIn && !isClosed) warn(NOT_ON, { always: true });
  if (status !== "held") dismiss(NOT_ON);
  button.dataset.slip = status;
  button.ariaDisabled = String(status !== "held" && facts.signedIn);
  button.firstElementChild.textContent = LABELS[status];
}

/**
 * @param {{players: number, stakes: Record<string, number>}} spin
 * @param {(spot: string) => number} ownShare
 */
export function showCompany({ players, stakes }, ownShare) {
  const count = find("[data-info=players]");
  if (count.textContent !== String(players)) {
    count.textContent = players;
    count.nextElementSibling.textContent = ngettext("player", "players", players);
  }
  const theirs = Object.entries(stakes).map(([spot, total]) => [spot, total - ownShare(spot)]);
  drawOthers(others, layout, Object.fromEntries(theirs));
}

/** Sweep the others' chips, but for those that this number pays. */
export function sweepOthers(/** @type {number} */ number) {
  for (const [id, spot] of spots) {
    if (!numbersOf(spot).includes(number)) others.querySelector(`[data-other="${id}"]`)?.remove();
  }
}

/**
 * @param {number} left Milliseconds to the close.
 * @param {string} [lull] What to say instead, while no chip could be taken.
 */
export function callTheTime(left, lull) {
  const mayBet = table.dataset.croupier === gettext("Place your bets");
  const lastCall = left <= LAST_CALL * 1000 ? gettext("Last bets, please") : "";
  const words = mayBet ? lull || lastCall : "";
  if (words === (table.dataset.urging ?? "")) return;
  if (words) table.dataset.urging = words;
  else delete table.dataset.urging;
  if (table.dataset.phase === "betting") invite();
}
