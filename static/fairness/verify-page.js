/** The verify page: does the sums here, so that nothing is sent and nothing is taken on trust. */

import { gettext } from "../casino/words.js";
import { hasWebCrypto } from "./draw.js";
import { workOut } from "./workings.js";

const form = document.querySelector("[data-verify]");
const workings = document.querySelector("#workings");
const range = workings.querySelector("[data-range]");

/** @returns {Question | null} Null where the server has to say what is wrong with the form. */
function readQuestion() {
  const text = (name) => form.elements[name].value.trim();
  if (!form.checkValidity() || !text("server_seed") || !text("client_seed")) return null;
  return {
    serverSeed: text("server_seed"),
    clientSeed: text("client_seed"),
    hash: text("server_seed_hash"),
    nonce: BigInt(Number(text("nonce"))),
    count: Number(text("count") || 1),
    number: text("number") ? Number(text("number")) : null,
  };
}

function fill(root, figures) {
  for (const slot of root.querySelectorAll("[data-figure]")) {
    slot.textContent = figures[slot.dataset.figure];
    if (slot.matches(".pocket")) slot.dataset.pocket = figures.number;
  }
  return root;
}

async function show(question) {
  const { commitment, steps, findings } = await workOut(question);
  for (const part of workings.querySelectorAll("[data-first]")) fill(part, { commitment, ...steps[0] });
  for (const sentence of workings.querySelectorAll("[data-finding]")) {
    sentence.hidden = !findings.includes(sentence.dataset.finding);
  }
  const row = range.querySelector("template").content;
  range.querySelector("tbody").replaceChildren(...steps.map((step) => fill(row.cloneNode(true), step)));
  range.hidden = steps.length < 2;
  workings.querySelector("[data-computed-by]").textContent = gettext("Computed in this browser");
  workings.hidden = false;
  document.querySelector("[data-before]").hidden = true;
}

async function onSubmit(event) {
  const question = readQuestion();
  if (!question) return;
  event.preventDefault();
  for (const stale of form.querySelectorAll(".errorlist")) stale.remove();
  for (const field of form.elements) field.removeAttribute("aria-invalid");
  await show(question);
  workings.focus();
}

if (hasWebCrypto()) {
  form.addEventListener("submit", onSubmit);
  const asked = workings.hidden ? null : readQuestion();
  if (asked) show(asked);
} else {
  form.querySelector("[data-insecure]").hidden = false;
}
