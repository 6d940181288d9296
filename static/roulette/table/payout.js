/** The croupier's work after the ball lands. The money has moved already: this only shows it. */

import { drawChip } from "./chips.js";
import { freePlaces } from "./free-place.js";
import { enter, find, layout, spots, table } from "./page.js";
import { sound } from "./sound.js";
import { reducedMotion } from "./wheel.js";

const FRENCH_ORDER = [
  ".column, .dozen, .split_column, .split_dozen",
  ".even_money",
  ".six_line",
  ".street, .trio",
  ".corner, .first_four",
  ".split",
  ".straight",
];
/** Milliseconds at normal speed. */
const [LOOK, SWEEP, PAY, ADMIRE, CLEAR] = [1300, 550, 380, 1300, 350];

const layer = find("#payout");
/** @type {AbortController | null} */
let running = null;

/** Clear the layout now, for a player who wants to go on. */
export function endPayout() {
  if (!running) return;
  running.abort();
  running = null;
  for (const motion of layer.getAnimations({ subtree: true })) motion.cancel();
  layer.replaceChildren();
  if (table.dataset.phase === "paying") enter("betting");
}

/**
 * @param {any} round
 * @param {number} pace 1 at normal speed, and less when faster.
 */
export async function payOut(round, pace) {
  running = new AbortController();
  const { signal } = running;

  /** @type {(chips: Element[], frames: Keyframe[] | null, time: number) => Promise<void>} */
  const step = async (chips, frames, time) => {
    const timing = { duration: time * pace, easing: "ease-in-out", fill: "forwards" };
    const shown = reducedMotion() ? frames?.map(({ opacity }) => ({ opacity })) : frames;
    await Promise.allSettled(chips.map((chip) => chip.animate(shown, timing).finished));
    signal.throwIfAborted();
  };
  const away = (/** @type {number} */ share) => ({
    transform: `translateY(${share * layout.clientHeight}px)`,
    opacity: 0,
  });
  const here = { transform: "none", opacity: 1 };

  const settled = [
    ...round.prisoners.flatMap((bet) => {
      const stack = find(`#slip [data-prisoner="${bet.spot}"][data-round="${bet.round}"]`);
      stack?.removeAttribute("data-prisoner");
      return stack ? { ...bet, chip: stack } : [];
    }),
    ...round.bets.map((bet) => ({ ...bet, chip: drawChip(bet.spot, bet.stake) })),
  ];
  for (const { chip, outcome, spot } of settled) Object.assign(chip.dataset, { outcome, on: spot });
  const chipsOf = (/** @type {string[]} */ ...outcomes) =>
    settled.filter((bet) => outcomes.includes(bet.outcome)).map((bet) => bet.chip);
  layer.replaceChildren(...settled.map((bet) => bet.chip));

  try {
    await step([layer], null, LOOK);
    if (chipsOf("lost", "halved").length) sound("sweep");
    for (const bet of settled.filter(({ outcome }) => outcome === "halved")) {
      layer.prepend(drawChip(bet.spot, bet.returned));
    }
    await step(chipsOf("lost", "halved"), [here, away(-0.45)], SWEEP);
    for (const chip of chipsOf("lost", "halved")) chip.remove();

    const winners = settled.filter(({ outcome }) => outcome === "won");
    const places = freePlaces(chipsOf("won"), layout);
    const payments = winners.map((bet, index) => winnings(bet, places[index]));
    for (const kinds of FRENCH_ORDER) {
      const paid = payments.filter((chip) => spots.get(chip.dataset.paid).matches(kinds));
      layer.append(...paid);
      if (paid.length) sound("chip");
      await step(paid, [away(-0.25), here], PAY);
    }

    if (round.returned) await step([layer], null, ADMIRE);
    const staying = chipsOf("imprisoned", "held");
    await step([...layer.children].filter((chip) => !staying.includes(chip)), [here, away(0.3)], CLEAR);
    endPayout();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** @type {(bet: any, place: {right: number, down: number}) => HTMLElement} */
function winnings(bet, { right, down }) {
  const chip = drawChip(bet.spot, bet.returned - bet.stake, "winnings");
  chip.dataset.paid = bet.spot;
  chip.style.translate = `${100 * right}% ${100 * down}%`;
  return chip;
}
