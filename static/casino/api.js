/** The JSON API, as the site's own pages call it. */

import { pagePlayer } from "./belongings.js";
import { gettext } from "./words.js";

const ROOT = "/api/v1/";

/** The server's "no". After `busy`, as after a network error, the outcome is unknown. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code: string, message: string}} details The whole answer, extra keys included.
   */
  constructor(status, details) {
    super(details.message);
    this.name = "Refusal";
    this.status = status;
    this.code = details.code;
    this.details = details;
  }
}

/** Read for each request, because a sign-in in another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/** An idempotency key. `crypto.randomUUID` would need HTTPS, which a LAN does not have. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} method
 * @param {string} path Below /api/v1/, as "seeds/rotate/", or a list's `next` URL.
 * @param {{body?: unknown, key?: string, signal?: AbortSignal}} [options]
 * @returns {Promise<any>} Rejects with a `Refusal`, or with fetch's own error if nothing came back.
 */
export async function api(method, path, { body, key, signal } = {}) {
  const headers = new Headers({ Accept: "application/json", "X-CSRFToken": csrfToken(), "Site-Page": "1" });
  if (pagePlayer) headers.set("Page-Player", pagePlayer);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);

  const url = new URL(path, location.origin + ROOT);
  const response = await fetch(url, { method, headers, signal, body: JSON.stringify(body) });
  if (response.ok) return response.status === 204 ? null : response.json();

  // A proxy in front of the site answers its own errors in HTML.
  const answer = await response.json().catch(() => null);
  if (answer?.code === "terms_due") location.assign(`${answer.link}?next=${encodeURIComponent(location.pathname)}`);
  const unexplained = { code: "busy", message: gettext("The site did not answer. Please try again.") };
  throw new Refusal(response.status, answer?.code ? answer : unexplained);
}
