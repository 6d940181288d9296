/** The info bar, the last numbers and the close-up. Results reach them only after the ball lands. */

import { formatMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { COLOURS } from "./colours.js";
import { facts, find } from "./page.js";

const LAST_NUMBERS = 10;
const list = find(".last-numbers");
let balance = Number(find("#slip").dataset.balance);

/** @type {(name: "balance" | "bet" | "win", cents: number) => void} */
export function showAmount(name, cents) {
  const figure = find(`[data-info=${name}]`);
  if (name === "balance") balance = cents;
  if (figure) figure.textContent = formatMoney(cents);
}

/** In cents. */
export const shownBalance = () => balance;

/** Mark the rounds that staff have voided, of those that the table shows. */
export function showVoids(/** @type {string[]} */ ids) {
  for (const item of list.querySelectorAll("li:not(.void)")) {
    if (!ids.includes(item.dataset.round)) continue;
    item.classList.add("void");
    const colour = COLOURS[Object.keys(COLOURS).find((each) => item.classList.contains(each))];
    item.ariaLabel = gettext("%(number)s %(colour)s, void", { number: item.textContent, colour });
  }
  const figure = find("[data-info=win]");
  if (!ids.includes(figure.dataset.round)) return;
  showWin(0, false);
  figure.previousElementSibling.textContent = gettext("Void");
}

export function clearResult() {
  showWin(0, false);
  find("[data-info=number]").textContent = find("[data-info=colour]").textContent = "";
  find(".close-up").classList.add("waiting");
}

export function showResult(/** @type {any} */ round) {
  showAmount("balance", round.balance);
  showAmount("bet", round.staked);
  showWin(round.returned, round.won, round.id);
  showNumber(round);
}

export function showNumber(/** @type {{id: string, number: number, colour: string}} */ round) {
  find("[data-info=number]").textContent = round.number;
  find("[data-info=colour]").textContent = COLOURS[round.colour];
  find(".close-up").classList.remove("waiting");
  const turn = (-360 * facts.wheel.indexOf(round.number)) / facts.wheel.length;
  find(".close-up use").setAttribute("transform", `rotate(${turn})`);

  // After a reload in mid-spin, the server has listed it already.
  if (list.firstElementChild?.dataset.round === round.id) return;
  list.prepend(listItem(round));
  list.children[LAST_NUMBERS]?.remove();
}

/** @param {{id: string, number: number, colour: string}[]} rounds Newest first. */
export const listNumbers = (rounds) => list.replaceChildren(...rounds.slice(0, LAST_NUMBERS).map(listItem));

function listItem(/** @type {any} */ round) {
  const item = Object.assign(document.createElement("li"), { textContent: round.number });
  item.className = `pocket ${round.colour}`;
  item.dataset.round = round.id;
  item.setAttribute("aria-label", `${round.number} ${COLOURS[round.colour]}`);
  return item;
}

/** @type {(cents: number, won: boolean, id?: string) => void} */
function showWin(cents, won, id = "") {
  showAmount("win", cents);
  const figure = find("[data-info=win]");
  figure.dataset.round = id;
  figure.classList.toggle("celebrating", won);
  figure.previousElementSibling.textContent = cents && !won ? gettext("Returned") : gettext("Win");
}
