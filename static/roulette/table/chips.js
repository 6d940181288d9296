/** The rack, and chips drawn ahead of the server's. They match templates/roulette/table/slip.html. */

import { formatMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { memory } from "./memory.js";
import { facts, spots, table } from "./page.js";

/** @type {HTMLInputElement[]} */
const rack = [...table.querySelectorAll("[name=chip]")];
const kept = memory("sessionStorage", `chip:${facts.slug}`);
const TALLEST = 4;
const [whole, withCents] = [0, 2].map(
  (minimumFractionDigits) =>
    new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits, useGrouping: false }),
);

export const chosenChip = () => Number(rack.find((chip) => chip.checked).value);

/** @param {number} step 1 for the next chip up, -1 for the next one down. */
export function changeChip(step) {
  const chip = rack[rack.findIndex((each) => each.checked) + step];
  if (!chip) return;
  chip.checked = true;
  chip.dispatchEvent(new Event("change", { bubbles: true }));
}

export function keepChosenChip() {
  const chip = rack.find((each) => Number(each.value) === kept.read());
  if (chip) chip.checked = true;
  for (const each of rack) each.addEventListener("change", () => kept.write(chosenChip()));
}

/**
 * @param {string} spot
 * @param {number} amount
 * @param {string[]} classes
 */
export function drawChip(spot, amount, ...classes) {
  const largest = rack.findLast((chip) => Number(chip.value) <= amount) ?? rack[0];
  const place = [...spots.get(spot).classList].filter((name) => /^[uv]\d+$/.test(name));
  const chip = document.createElement("span");
  chip.classList.add("chip", ...place, ...classes);
  chip.textContent = (amount % 100 ? withCents : whole).format(amount / 100);
  Object.assign(chip.dataset, {
    tone: largest.dataset.tone,
    height: Math.min(Math.ceil(amount / Number(largest.value)), TALLEST),
    digits: chip.textContent.length,
  });
  return chip;
}

/** @param {{spot: string, stake: number, depth: number, round: string}} prisoner */
export function drawPrisoner({ spot, stake, depth, round }) {
  const chip = drawChip(spot, stake, "prisoner");
  delete chip.dataset.height;
  Object.assign(chip.dataset, { prisoner: spot, depth, round });
  chip.role = "img";
  chip.ariaLabel = gettext("%(amount)s in prison on %(spot)s, at depth %(depth)s", {
    amount: formatMoney(stake),
    spot: spots.get(spot).dataset.name,
    depth,
  });
  return chip;
}
