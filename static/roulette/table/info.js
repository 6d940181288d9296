/** The info bar, the last numbers and the close-up. Results reach them only after the ball lands. */

import { formatMoney } from "../../casino/money.js";
import { facts, find } from "./page.js";

const LAST_NUMBERS = 10;
const list = find(".last-numbers");

/** @type {(name: "balance" | "bet" | "win", cents: number) => void} */
export function showAmount(name, cents) {
  const figure = find(`[data-info=${name}]`);
  if (figure) figure.textContent = formatMoney(cents);
}

/** A freed prisoner is only a stake coming back, and makes no round a win. */
export const isWin = (/** @type {any} */ round) =>
  round.bets.reduce((sum, bet) => sum + bet.returned, 0) > round.staked;

export function clearResult() {
  showWin(0, false);
  find("[data-info=number]").textContent = find("[data-info=colour]").textContent = "";
  find(".close-up").classList.add("waiting");
}

export function showResult(/** @type {any} */ round) {
  showAmount("balance", round.balance);
  showAmount("bet", round.staked);
  showWin(round.returned, isWin(round));
  find("[data-info=number]").textContent = round.number;
  find("[data-info=colour]").textContent = round.colour;
  find(".close-up").classList.remove("waiting");
  const turn = (-360 * facts.wheel.indexOf(round.number)) / facts.wheel.length;
  find(".close-up use").setAttribute("transform", `rotate(${turn})`);

  // After a reload in mid-spin, the server has listed it already.
  if (list.firstElementChild?.dataset.round === round.id) return;
  const item = Object.assign(document.createElement("li"), { textContent: round.number });
  item.className = `pocket ${round.colour}`;
  item.dataset.round = round.id;
  item.setAttribute("aria-label", `${round.number} ${round.colour}`);
  list.prepend(item);
  list.children[LAST_NUMBERS]?.remove();
}

/** @type {(cents: number, won: boolean) => void} */
function showWin(cents, won) {
  showAmount("win", cents);
  const figure = find("[data-info=win]");
  figure.classList.toggle("celebrating", won);
  figure.previousElementSibling.textContent = cents && !won ? "Returned" : "Win";
}
