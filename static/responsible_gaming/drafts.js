/** Carries what was typed in the page's other forms across the sending of one. */

const KEY = `fairwheel:drafts:${document.body.dataset.player}`;

/** @type {NodeListOf<HTMLInputElement>} */
const fields = document.querySelectorAll("main input[id]:is([type=text], [type=number])");

/** @type {Record<string, string>} */
const drafts = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
sessionStorage.removeItem(KEY);
for (const field of fields) field.value = drafts[field.id] ?? field.value;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const typed = Array.from(fields).filter((field) => field.value && field.form !== event.target);
  const kept = Object.fromEntries(typed.map((field) => [field.id, field.value]));
  sessionStorage.setItem(KEY, JSON.stringify(kept));
});
