/** The table's display of the play session. It counts on from the server's figure, on any clock. */

const time = document.querySelector("[data-info=session-time]");
const net = document.querySelector("[data-info=session-net]");

/** @type {number | null} On `performance.now()`. */
let startedAt = null;

/**
 * @param {number | null} seconds The session's length, or null if there is none.
 * @param {string} result
 */
export function setClock(seconds, result) {
  if (!time) return;
  startedAt = seconds === null ? null : performance.now() - seconds * 1000;
  net.textContent = result;
  tick();
}

function tick() {
  const seconds = startedAt === null ? 0 : Math.floor((performance.now() - startedAt) / 1000);
  const two = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
  time.textContent = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

if (time) setInterval(tick, 1000);
