/** Lights the numbers that a bet would cover, and says what it would pay. */

import { formatMoneyShort as money } from "../../casino/money.js";
import { gettext, ngettext } from "../../casino/words.js";
import { chipsFor } from "./betting.js";
import { chosenChip } from "./chips.js";
import { options } from "./options.js";
import { find, layout, locked, numbersOf, on, table } from "./page.js";
import { stakes } from "./slip.js";

const TARGETS = "[data-spot], [data-call]";
const tip = find("#tip");
const numbered = [...table.querySelectorAll("[data-number]")];

/** @type {HTMLElement | undefined} */
let aimed;

/**
 * @param {HTMLElement} [target] A spot or a call; nothing puts the lights out.
 * @param {number} [carried] The stake being dragged there, if any.
 */
export function highlight(target, carried) {
  aimed?.classList.remove("aimed");
  aimed?.removeAttribute("aria-describedby");
  // During the payout, a lit number would pass for a winner.
  aimed = locked() || table.dataset.phase === "paying" ? undefined : target;
  const covered = aimed && options().highlight ? numbersOf(aimed) : [];
  table.classList.toggle("fading", options().fading_highlight);
  for (const box of numbered) box.classList.toggle("lit", covered.includes(+box.dataset.number));
  tip.hidden = !aimed;
  if (!aimed) return;

  aimed.classList.add("aimed");
  aimed.setAttribute("aria-describedby", tip.id);
  tip.firstElementChild.textContent = aimed.dataset.name;
  tip.lastElementChild.textContent = aimed.dataset.spot ? spotTerms(carried) : callTerms();
}

function spotTerms(/** @type {number | undefined} */ carried) {
  const { spot, odds, max } = aimed.dataset;
  const [won, staked] = odds.split(":").map(Number);
  const bet = carried ? undefined : stakes()[spot];
  const stake = bet ?? carried ?? chosenChip();
  const terms = { stake: money(stake), win: money((stake * won) / staked), odds, most: money(Number(max)) };
  return bet
    ? gettext("Your bet of %(stake)s pays %(win)s (%(odds)s) · Maximum %(most)s", terms)
    : gettext("%(stake)s pays %(win)s (%(odds)s) · Maximum %(most)s", terms);
}

function callTerms() {
  const cost = Object.values(chipsFor(aimed)).reduce((sum, stake) => sum + stake);
  const terms = { numbers: numbersOf(aimed).length, cost: money(cost) };
  return ngettext(
    "%(count)s chip on %(numbers)s numbers · %(cost)s",
    "%(count)s chips on %(numbers)s numbers · %(cost)s",
    cost / chosenChip(),
    terms,
  );
}

export function watchAim() {
  const targetOf = (/** @type {Event} */ event) => event.target.closest(TARGETS) ?? undefined;
  table.addEventListener("pointerover", (event) => {
    const leftToPointerJs = event.pointerType === "touch" && layout.contains(event.target);
    if (!leftToPointerJs) highlight(targetOf(event));
  });
  table.addEventListener("pointerleave", () => highlight());
  table.addEventListener("focusin", (event) => {
    if (event.target.matches(":focus-visible")) highlight(targetOf(event));
  });
  table.addEventListener("focusout", (event) => event.target === aimed && highlight());
  table.addEventListener("change", () => highlight(aimed));
  on("table-changed", () => aimed && highlight(aimed));
}
