/** The dial of templates/roulette/shared/countdown.html. It needs nothing else from the page. */

/** The croupier calls for last bets this many seconds before the close. */
export const LAST_CALL = 5;

/**
 * Its `data-countdown` says how things stand: "waiting" for the first slip, "running", "last" or
 * "closed".
 * @param {HTMLElement} dial
 * @param {import("./feed.js").Feed} feed
 */
export function showCountdown(dial, feed) {
  const whole = Number(dial.dataset.seconds);
  const figure = /** @type {HTMLElement} */ (dial.querySelector("b"));
  feed.onTick(({ spin }) => {
    const left = feed.until(spin.opens_at) > 0 ? 0 : Math.max(0, Math.ceil(feed.until(spin.closes_at) / 1000));
    const isWaiting = left === Infinity;
    const stage = isWaiting ? "waiting" : left > LAST_CALL ? "running" : left ? "last" : "closed";
    const seconds = isWaiting ? whole : left;
    if (dial.dataset.countdown === stage && figure.textContent === String(seconds)) return;
    dial.dataset.countdown = stage;
    figure.textContent = String(seconds);
    dial.style.setProperty("--left", String(Math.min(1, seconds / whole)));
  });
}
