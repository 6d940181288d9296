/** The table's page: what the server said about it, and which phase of a round it is in. */

/** @type {(selector: string) => any} */
export const find = (selector) => document.querySelector(selector);

/** @param {string} action */
export const control = (action) => find(`[data-action="${action}"]`);

/** @type {HTMLFormElement} */
export const table = find("[data-table]");

/** @type {HTMLElement} */
export const layout = find(".layout");

/** @type {Map<string, HTMLElement>} */
export const spots = new Map(
  Array.from(layout.querySelectorAll("[data-spot]"), (spot) => [spot.dataset.spot, spot]),
);

/** @type {{slug: string, zeroRule: string, signedIn: boolean, quickPlay: boolean, shared?: boolean, shown?: string, wheel: number[]}} */
export const facts = JSON.parse(find("#table-facts").textContent);

/**
 * @param {string} name Sent on `document` as "fairwheel:" and the name.
 * @param {unknown} [detail]
 */
export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`fairwheel:${name}`, { detail }));
}

/**
 * @param {string} name
 * @param {(detail: any) => void} listener
 */
export function on(name, listener) {
  document.addEventListener(`fairwheel:${name}`, (event) => listener(event.detail));
}

/** @param {"betting" | "spinning" | "paying"} phase */
export function enter(phase) {
  table.dataset.phase = phase;
  // Dimming the losing numbers restyles them all, so it gets a frame of its own.
  setTimeout(() => table.classList.toggle("paying", table.dataset.phase === "paying"), 100);
  emit("table-changed");
}

export const spinning = () => table.dataset.phase === "spinning";
export const autoplaying = () => table.classList.contains("autoplaying");
/** Whether the page has yet to learn if the last spin was played. */
export const inDoubt = () => "doubt" in table.dataset;
export const locked = () => spinning() || autoplaying() || inDoubt();

/** How often play has been told to stop. A spin asked for at an earlier count is not sent. */
export let interruptions = 0;
on("interrupt", () => (interruptions += 1));

/** @param {HTMLElement} target A spot or a call. */
export const numbersOf = (target) => target.dataset.numbers.split(" ").map(Number);

/** @param {Element} button */
export const pressed = (button) => button.getAttribute("aria-pressed") === "true";
