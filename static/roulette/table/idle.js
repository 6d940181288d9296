/** Leaves the table after a quarter of an hour without an action. */

import { emit, find, on } from "./page.js";
import { openWindow } from "./windows.js";

const PATIENCE = 15 * 60 * 1000;
let timer = 0;

function wait() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    emit("interrupt");
    openWindow("disconnected");
  }, PATIENCE);
}

export function watchIdleness() {
  for (const action of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(action, wait, { passive: true });
  }
  on("spin-start", (spin) => spin?.shared || wait());
  // However the window is closed, the balance and limits behind it are too old to play on.
  find("[data-window=disconnected]").addEventListener("close", () => location.reload());
  wait();
}
