/** Asks the server how things stand at this table. Asking changes nothing. */

import { table } from "./page.js";

const PATIENCE = 10_000;

/**
 * @typedef {{player: string, balance: number | null, call: string, voided: string[], round: any}} Status
 */

/**
 * @param {string} [key] A spin's idempotency key. The answer has its round, if it was played.
 * @returns {Promise<Status | null>} Null if no answer came.
 */
export async function askStatus(key) {
  const url = table.dataset.statusUrl + (key ? `?key=${key}` : "");
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
