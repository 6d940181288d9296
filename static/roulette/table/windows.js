/** The windows that open over the table. Those with a `data-src` are fetched each time. */

import { gettext } from "../../casino/words.js";
import { draftedWindow, dropDraft, keepDraft, restoreDraft } from "./drafts.js";
import { facts, find, on, spinning } from "./page.js";
import { settled } from "./slip.js";

const SIGNED_OUT = 409;

/** @returns {HTMLDialogElement} */
const windowNamed = (/** @type {string} */ name) => find(`[data-window="${name}"]`);

/** Whether filling this window now would give away a result that the ball has not reached. */
const tooEarly = (/** @type {HTMLElement} */ body) => "results" in body.dataset && spinning();

/** Resolves when the window has its contents. */
export async function openWindow(/** @type {string} */ name) {
  const dialog = windowNamed(name);
  if (dialog.open) return;
  dialog.showModal();
  const body = dialog.querySelector("[data-src]");
  if (!body) return;
  body.textContent = tooEarly(body) ? gettext("Waiting for the ball to land…") : gettext("Loading…");
  await fill(body);
}

export const closeWindow = (/** @type {string} */ name) => windowNamed(name).close();

async function fill(/** @type {HTMLElement} */ body) {
  await settled();
  if (!tooEarly(body)) await htmx.ajax("GET", body.dataset.src, { source: body, target: body }).catch(() => {});
}

/** Show one of the alerts in a window's head, or none. */
function alertIn(/** @type {HTMLElement} */ dialog, /** @type {string} */ name = "") {
  for (const alert of dialog.querySelectorAll(":scope > .alert")) {
    alert.hidden = !alert.classList.contains(`window-${name}`);
    if (!alert.hidden) dialog.scrollTop = 0;
  }
}

async function reopenDraft() {
  const name = draftedWindow();
  if (!name) return;
  await openWindow(name);
  if (restoreDraft(windowNamed(name))) alertIn(windowNamed(name), "restored");
}

/** The second half of a double click on a window's button would land on the table beneath it. */
function guardDoubleClicks() {
  let lastInWindow = false;
  const guard = (/** @type {MouseEvent} */ event) => {
    const inWindow = Boolean(event.target.closest("dialog"));
    if (event.detail === 2 && lastInWindow && !inWindow) {
      event.preventDefault();
      event.stopPropagation();
    }
    lastInWindow = inWindow;
  };
  document.addEventListener("click", guard, true);
}

export function watchWindows() {
  for (const dialog of document.querySelectorAll("[data-window]")) {
    dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
    dialog.addEventListener("close", () => {
      dialog.querySelector("#options-form")?.reset();
      dropDraft(dialog);
      alertIn(dialog);
    });
    dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
      if (tooEarly(detail.target)) detail.shouldSwap = false;
    });
    dialog.addEventListener("htmx:sendError", () => alertIn(dialog, "failed"));
    dialog.addEventListener("htmx:responseError", ({ detail }) => {
      const signedOut = detail.xhr.status === SIGNED_OUT;
      if (signedOut) keepDraft(dialog);
      // A visitor's page is told this once someone has signed in, and the draft passes to them.
      if (signedOut && !facts.signedIn) location.reload();
      else alertIn(dialog, signedOut ? "signed-out" : "failed");
    });
    dialog.addEventListener("htmx:beforeRequest", ({ detail }) => {
      if (detail.requestConfig.verb === "post") dropDraft(dialog);
      alertIn(dialog);
    });
  }
  guardDoubleClicks();
  reopenDraft();
  on("spin-end", () => document.querySelectorAll("dialog[open] [data-results]").forEach(fill));
}
