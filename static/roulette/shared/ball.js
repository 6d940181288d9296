/** Throws the ball for each new number, so that it lands at the same moment on every screen. */

/** Seconds from the close to the landing. roulette/table/shared.py has it too. */
const FLIGHT = 5;
const SHORTEST_FLIGHT = 0.7;

/**
 * A page that comes late gets what is left of the flight, and one that missed it only the number.
 * @param {import("./feed.js").Feed} feed
 * @param {import("../table/wheel.js").Wheel} wheel
 * @param {object} page
 * @param {(last: import("./feed.js").ClosedSpin, seconds: number) => void} [page.onThrow]
 * @param {(last: import("./feed.js").ClosedSpin) => void} [page.onLand] With or without a throw.
 * @param {() => void} [page.onCancel] The spin has ended without a number.
 * @param {string} [page.shown] The `server_seed_hash` of the last spin that the page shows already.
 */
export function followBall(feed, wheel, { onThrow, onLand, onCancel, shown }) {
  let [latest, open] = [shown, ""];
  let flight = Promise.resolve();

  /** @param {import("./feed.js").ClosedSpin} last */
  async function fly(last) {
    if (last.server_seed_hash !== latest) return;
    const left = Math.min(FLIGHT, FLIGHT + feed.until(last.closed_at) / 1000);
    const seconds = left < SHORTEST_FLIGHT ? 0 : left;
    if (seconds) onThrow?.(last, seconds);
    await wheel.spinTo(last.number, seconds);
    if (last.server_seed_hash === latest) await onLand?.(last);
  }

  feed.onState(({ spin, last }) => {
    const hasMovedOn = open && open !== spin.server_seed_hash;
    open = spin.server_seed_hash;
    if (last && last.server_seed_hash !== latest) {
      latest = last.server_seed_hash;
      wheel.skip();
      flight = flight.then(() => fly(last)).catch(reportError);
    } else if (hasMovedOn) flight = flight.then(onCancel).catch(reportError);
  });
}
