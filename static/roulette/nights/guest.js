/** Keeps a guest's chips and the standings fresh on the table's page, and passes on the host's word. */

import { dismiss, warn } from "../table/croupier.js";
import { table } from "../table/page.js";
import { Parts } from "./parts.js";

const EVERY = 4000;

const facts = () => /** @type {HTMLElement} */ (document.getElementById("night-stack")).dataset;
const parts = new Parts({ url: facts().url ?? "", landed: "", every: EVERY, onAnswer: tell });
let [thrown, told] = ["", ""];

function tell() {
  const { obstacle = "", lull = "" } = facts();
  table.dataset.lull = lull;
  if (obstacle === told) return;
  if (told) dismiss(told);
  if (obstacle) warn(obstacle, { always: true });
  told = obstacle;
}

document.addEventListener("fairwheel:shared-state", (event) => {
  thrown = /** @type {CustomEvent} */ (event).detail.state.last?.server_seed_hash ?? "";
});

document.addEventListener("fairwheel:spin-end", () => {
  // The spin has cleared the croupier's notice.
  [parts.landed, told] = [thrown, ""];
  parts.refresh();
});

tell();
