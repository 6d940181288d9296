/** The windows that open over the table. Those with a `data-src` are fetched each time. */

import { find, on, spinning } from "./page.js";
import { settled } from "./slip.js";

/** @returns {HTMLDialogElement} */
const windowNamed = (/** @type {string} */ name) => find(`[data-window="${name}"]`);

/** Whether filling this window now would give away a result that the ball has not reached. */
const tooEarly = (/** @type {HTMLElement} */ body) => "results" in body.dataset && spinning();

export function openWindow(/** @type {string} */ name) {
  const dialog = windowNamed(name);
  if (dialog.open) return;
  dialog.showModal();
  const body = dialog.querySelector("[data-src]");
  if (!body) return;
  body.textContent = tooEarly(body) ? "Waiting for the ball to land…" : "Loading…";
  fill(body);
}

export const closeWindow = (/** @type {string} */ name) => windowNamed(name).close();

async function fill(/** @type {HTMLElement} */ body) {
  await settled();
  if (!tooEarly(body)) htmx.ajax("GET", body.dataset.src, { source: body, target: body }).catch(() => {});
}

export function watchWindows() {
  for (const dialog of document.querySelectorAll("[data-window]")) {
    dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
    dialog.addEventListener("close", () => dialog.querySelector("#options-form")?.reset());
    dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
      if (tooEarly(detail.target)) detail.shouldSwap = false;
    });
    for (const failure of ["htmx:sendError", "htmx:responseError"]) {
      dialog.addEventListener(failure, () => (dialog.querySelector(".window-failed").hidden = false));
    }
    dialog.addEventListener("htmx:beforeRequest", () => {
      dialog.querySelector(".window-failed").hidden = true;
    });
  }
  on("spin-end", () => document.querySelectorAll("dialog[open] [data-results]").forEach(fill));
}
