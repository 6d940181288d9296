/** Mouse and finger on the layout: aiming, placing, dragging and cancelling. */

import { cancelling, move, place, remove, setCancelling } from "./betting.js";
import { highlight } from "./highlight.js";
import { layout, locked, table } from "./page.js";
import { endPayout } from "./payout.js";
import { chipOn, stakes } from "./slip.js";

const DRAG_FROM = 8;

/** @type {{id: number, x: number, y: number, bet?: string, dragging?: boolean} | null} */
let press = null;
let clickHandled = false;

/** @returns {HTMLElement | undefined} */
const spotAt = (/** @type {MouseEvent} */ { clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("[data-spot]") ?? undefined;

/** A chip on a line is wider than the line's target, and all of it can be picked up. */
function betAt(/** @type {MouseEvent} */ event) {
  const distance = (/** @type {string} */ spot) => {
    const { x, y, width } = chipOn(spot).getBoundingClientRect();
    return Math.hypot(event.clientX - x - width / 2, event.clientY - y - width / 2) / (width / 2);
  };
  const touched = Object.keys(stakes()).filter((spot) => chipOn(spot) && distance(spot) <= 1);
  return touched.sort((a, b) => distance(a) - distance(b))[0];
}

/** @type {(spot: HTMLElement | undefined, bet?: string) => void} */
function choose(spot, bet) {
  if (!cancelling()) return spot && place(spot);
  const cancelled = bet ?? spot?.dataset.spot;
  if (stakes()[cancelled]) remove(cancelled);
  else setCancelling(false);
}

function pressDown(/** @type {PointerEvent} */ event) {
  if (event.button || locked()) return;
  if (press) release();
  press = { id: event.pointerId, x: event.clientX, y: event.clientY, bet: betAt(event) };
  if (event.pointerType !== "touch") return;
  endPayout();
  highlight(spotAt(event));
}

function slide(/** @type {PointerEvent} */ event) {
  if (press?.id !== event.pointerId) return;
  const [x, y] = [event.clientX - press.x, event.clientY - press.y];
  press.dragging ||= Boolean(press.bet) && !cancelling() && Math.hypot(x, y) > DRAG_FROM;
  const chip = press.dragging && chipOn(press.bet);
  if (chip) {
    chip.classList.add("lifted");
    chip.style.transform = `translate(${x}px, ${y}px)`;
  }
  highlight(spotAt(event), press.dragging ? stakes()[press.bet] : undefined);
}

function lift(/** @type {PointerEvent} */ event) {
  if (press?.id !== event.pointerId) return;
  const { bet, dragging } = press;
  const [spot, touch] = [spotAt(event), event.pointerType === "touch"];
  release();
  clickHandled = dragging || touch;
  if (touch) highlight();
  if (locked()) return;
  if (!dragging) return touch && choose(spot, betAt(event));
  if (spot && spot.dataset.spot !== bet) move(bet, spot.dataset.spot);
}

function release() {
  const chip = press?.bet && chipOn(press.bet);
  chip?.classList.remove("lifted");
  chip?.style.removeProperty("transform");
  press = null;
}

export function watchPointer() {
  // A tap that skips the spin must not also become the next round's first chip. It may begin on
  // the wheel, which is gone from over the layout by the time that the finger lifts.
  document.addEventListener("pointerdown", () => (clickHandled = locked()), true);
  layout.addEventListener("pointerdown", pressDown);
  document.addEventListener("pointermove", slide);
  document.addEventListener("pointerup", lift);
  document.addEventListener("pointercancel", () => {
    release();
    highlight();
  });
  // Lifting has placed the chip. This stops the click that would follow, and a double tap's zoom.
  layout.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    clickHandled = false;
  });
  layout.addEventListener("contextmenu", (event) => press && event.preventDefault());

  table.addEventListener("click", (event) => {
    const byPointer = event.detail > 0;
    if (locked()) return;
    if (layout.contains(event.target)) {
      if (byPointer && clickHandled) return;
      choose(event.target.closest("[data-spot]"), byPointer ? betAt(event) : undefined);
    } else if (!event.target.closest("button, label, input")) setCancelling(false);
  });
}
