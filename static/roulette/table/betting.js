/** The player's moves, each turned into an edit of the slip and a guess at its result. */

import { chosenChip } from "./chips.js";
import { dismiss, warn } from "./croupier.js";
import { clearMarker } from "./marker.js";
import { control, emit, locked, on, pressed, spots, table } from "./page.js";
import { endPayout } from "./payout.js";
import * as slip from "./slip.js";
import { sound } from "./sound.js";

/** @type {(stakes: Record<string, number>, factor: number) => Record<string, number>} */
const times = (stakes, factor) =>
  Object.fromEntries(Object.entries(stakes).map(([spot, stake]) => [spot, stake * factor]));

/**
 * @param {string} words
 * @param {Record<string, number>} [guess]
 */
function edit(words, guess) {
  if (locked()) return;
  endPayout();
  clearMarker();
  dismiss();
  emit("bets-edited");
  slip.edit(words, guess);
  sound("chip");
}

/** The chips that a click on a spot or a call would put down. */
export function chipsFor(/** @type {HTMLElement} */ target) {
  const { spot, chips } = target.dataset;
  return times(spot ? { [spot]: 1 } : slip.readStakes(chips), chosenChip());
}

export function place(/** @type {HTMLElement} */ target) {
  const { spot, call } = target.dataset;
  setCancelling(false);
  edit(`${spot ? `place ${spot}` : `call ${call}`} ${chosenChip()}`, chipsFor(target));
}

/** Put down a whole layout, written as a slip is. */
export const lay = (/** @type {string} */ text) => edit(`lay ${text}`, slip.readStakes(text));

export function remove(/** @type {string} */ spot) {
  edit(`remove ${spot}`, { [spot]: -(slip.stakes()[spot] ?? 0) });
}

/** @type {(source: string, target: string) => void} */
export function move(source, target) {
  const stake = slip.stakes()[source] ?? 0;
  edit(`move ${source} ${target}`, { [source]: -stake, [target]: stake });
}

export const cancelling = () => pressed(control("cancel-bet"));

export function setCancelling(/** @type {boolean} */ wanted) {
  control("cancel-bet").setAttribute("aria-pressed", String(wanted));
  table.classList.toggle("cancelling", wanted);
}

export const betButtons = {
  "cancel-bet": () => setCancelling(!cancelling()),
  "cancel-all": () => edit("clear", times(slip.stakes(), -1)),
  undo: () => edit("undo"),
  double: () => edit("double", slip.stakes()),
  halve: () => edit("halve"),
  "last-bet": () => lay(slip.lastBets()),
};

export function watchAnswers() {
  on("slip-answered", (answer) => {
    if (!answer.warning) return;
    warn(answer.warning, { always: "cashier" in answer, cashier: "cashier" in answer });
    const refused = answer.flashes.split(" ").filter((spot) => spots.has(spot));
    if (refused.length) sound("refusal");
    refused.forEach(flash);
  });
}

/** Two beats in a second, which is below the rate that can set off a seizure. */
function flash(/** @type {string} */ spot) {
  const target = spots.get(spot);
  target.classList.add("refused");
  setTimeout(() => target.classList.remove("refused"), 1000);
}
