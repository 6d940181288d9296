/** The language switch reloads the table, so it takes the chips along, the latest clicks included. */

import { csrfToken } from "../../casino/api.js";
import { pagePlayer } from "../../casino/belongings.js";
import { find } from "./page.js";
import { settled, withWayBack } from "./slip.js";

/** @type {(name: string, value: string) => HTMLInputElement} */
const hidden = (name, value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });

/** @param {SubmitEvent} event */
async function switchLanguage(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
  await settled();
  form.action = withWayBack(form.action);
  form.csrfmiddlewaretoken.value = csrfToken();
  form.append(hidden(name, value), hidden("account", pagePlayer));
  form.submit();
}

export function watchLanguageSwitch() {
  find("[data-window=language] form")?.addEventListener("submit", switchLanguage);
}
