/** Keeps a page's notice, reality check and session clock up to date. The server draws them. */

import { api } from "../casino/api.js";
import { setClock } from "./session-clock.js";

const EVERY = 10_000;

const box = document.querySelector("#reminders");
const panic = document.querySelector("#panic");
let spinning = false;
/** Counts requests and spins. An answer from before either could give a result away, or undo one. */
let turn = 0;

async function refresh() {
  if (spinning) return;
  const mine = ++turn;
  const response = await fetch(box.dataset.url).catch(() => null);
  const html = response?.status === 200 && (await response.text().catch(() => ""));
  if (!html || mine !== turn) return response?.status;
  const fresh = document.createRange().createContextualFragment(html);
  for (const part of fresh.querySelectorAll("[data-part]")) {
    const shown = box.querySelector(`[data-part=${part.dataset.part}]`);
    if (shown.dataset.key === part.dataset.key) continue;
    shown.querySelector("dialog")?.close();
    // The element stays, because a screen reader announces only changes inside a known region.
    for (const { name, value } of part.attributes) shown.setAttribute(name, value);
    shown.replaceChildren(...part.childNodes);
  }
  present();
}

function present() {
  const session = box.querySelector("[data-part=session]");
  setClock(session.value ? Number(session.value) : null, session.dataset.net);
  const check = box.querySelector("dialog");
  // A player who has reached for Panic is not interrupted.
  if (!check || check.matches(":modal") || panic.open) return;
  const detail = { code: "reality_check", reason: "a reality check is due" };
  document.dispatchEvent(new CustomEvent("fairwheel:interrupt", { detail }));
  check.removeAttribute("open");
  check.showModal();
  // On no button, so that none is favoured, and a key meant for Spin answers nothing.
  check.focus();
}

/** Answers that leave the player on this page are sent without reloading it. */
async function send(/** @type {SubmitEvent} */ event) {
  const call = event.submitter?.dataset.call ?? event.target.dataset.call;
  if (!call) return;
  event.preventDefault();
  const refusal = await api("POST", call).then(() => null, (error) => error);
  if (refusal?.code === "not_signed_in" || (await refresh()) === 204) location.reload();
}

box.addEventListener("submit", send);
box.addEventListener("cancel", (event) => event.preventDefault(), true);
// A browser lets a second Escape close any dialog.
box.addEventListener("close", ({ target }) => target.isConnected && present(), true);
panic.addEventListener("close", present);

document.addEventListener("fairwheel:spin-start", () => {
  spinning = true;
  turn += 1;
});
document.addEventListener("fairwheel:spin-end", () => {
  spinning = false;
  refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(refresh, EVERY);
present();
