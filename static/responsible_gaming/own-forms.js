/**
 * Sends a form that names its account with the present CSRF token, which a sign-in in another tab
 * changes. Other forms keep their old one: it is all that stops them acting for another account.
 */

import { csrfToken } from "../casino/api.js";

document.addEventListener("submit", (event) => {
  const fields = /** @type {HTMLFormElement} */ (event.target).elements;
  const token = fields.namedItem("csrfmiddlewaretoken");
  if (fields.namedItem("account") && token instanceof HTMLInputElement) token.value = csrfToken();
});
