/** The racetrack and the panel of calls. */

import { ngettext } from "../../casino/words.js";
import { place } from "./betting.js";
import { control, emit, facts, find, layout, numbersOf, on, spots, table } from "./page.js";
import { stakes } from "./slip.js";

const drawer = find("#group-bets");
const reach = find("#reach");
const pockets = drawer.querySelectorAll("[data-number]");

export function showGroupBets(wanted = drawer.hidden) {
  if (!wanted && drawer.contains(document.activeElement)) control("group-bets").focus();
  drawer.hidden = !wanted;
  control("group-bets").setAttribute("aria-expanded", String(wanted));
}

/** Turn each pocket of the racetrack into the call for it and its neighbours. */
function setReach(/** @type {number} */ wanted) {
  const each = Math.min(Math.max(wanted, Number(reach.dataset.min)), Number(reach.dataset.max));
  reach.value = each;
  for (const pocket of pockets) {
    const { number } = pocket.dataset;
    const first = facts.wheel.indexOf(Number(number)) - each;
    const at = (/** @type {unknown} */ _, /** @type {number} */ step) =>
      facts.wheel.at((first + step) % facts.wheel.length);
    const numbers = Array.from({ length: 2 * each + 1 }, at);
    const name = ngettext(
      "%(number)s and %(count)s neighbour on each side",
      "%(number)s and %(count)s neighbours on each side",
      each,
      { number },
    );
    pocket.setAttribute("aria-label", name);
    Object.assign(pocket.dataset, {
      name,
      call: `neighbours-${number}-${each}`,
      numbers: numbers.join(" "),
      chips: numbers.map((covered) => `${covered}:1`).join(),
    });
  }
  emit("table-changed");
}

/** On a phone the drawer hides the layout, so the racetrack shows which numbers have chips. */
function showCovered() {
  const inside = Object.keys(stakes()).filter((spot) => /^\d/.test(spot));
  const covered = inside.flatMap((spot) => numbersOf(spots.get(spot)));
  for (const pocket of pockets) pocket.classList.toggle("covered", covered.includes(+pocket.dataset.number));
}

export const groupButtons = {
  "group-bets": () => showGroupBets(),
  "close-group-bets": () => showGroupBets(false),
  "fewer-neighbours": () => setReach(Number(reach.value) - 1),
  "more-neighbours": () => setReach(Number(reach.value) + 1),
};

export function watchGroupBets() {
  on("table-changed", showCovered);
  setReach(Number(reach.value));
  // On a phone the drawer lies over the layout, where the payout will be.
  on("spin-start", () => {
    const covers = drawer.getBoundingClientRect().left < layout.getBoundingClientRect().right;
    if (covers) showGroupBets(false);
  });
  table.addEventListener("click", ({ target }) => {
    const call = target.closest("[data-call]");
    if (call) place(call);
  });
  // The racetrack's buttons are SVG shapes, which no key presses by itself.
  document.addEventListener("keydown", (event) => {
    const presses = [" ", "Enter"].includes(event.key) && !event.defaultPrevented;
    if (!presses || !event.target.matches(".racetrack [data-call]")) return;
    event.preventDefault();
    place(event.target);
  });
}
