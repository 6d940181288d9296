/** Gives every htmx request today's CSRF token, where the page may hold an older one. */

import { csrfToken } from "./api.js";

document.addEventListener("htmx:configRequest", (event) => {
  const { headers, parameters } = /** @type {CustomEvent} */ (event).detail;
  headers["X-CSRFToken"] = csrfToken();
  // Django prefers the form's field to the header.
  delete parameters.csrfmiddlewaretoken;
});
