/** What was entered in a window whose sign-in had ended. It waits for the same player's return. */

import { memory } from "./memory.js";
import { facts } from "./page.js";

const kept = memory("sessionStorage", `draft:${facts.slug}`);

/** @param {HTMLElement} dialog */
const fieldsOf = (dialog) =>
  /** @type {HTMLInputElement[]} */ ([...dialog.querySelectorAll("input:not([type=hidden])")]);

/** @returns {string | undefined} The name of the window that has a draft. */
export const draftedWindow = () => kept.read()?.name;

/** @param {HTMLElement} dialog */
export function keepDraft(dialog) {
  const fields = fieldsOf(dialog).map(({ id, value, checked }) => [id, { value, checked }]);
  kept.write({ name: dialog.dataset.window, fields: Object.fromEntries(fields) });
}

/**
 * @param {HTMLElement} dialog
 * @returns {boolean} Whether there was a draft.
 */
export function restoreDraft(dialog) {
  if (draftedWindow() !== dialog.dataset.window) return false;
  const { fields } = kept.read();
  for (const field of fieldsOf(dialog)) Object.assign(field, fields[field.id]);
  return true;
}

/** @param {HTMLElement} dialog */
export function dropDraft(dialog) {
  if (draftedWindow() === dialog.dataset.window) kept.write(null);
}
