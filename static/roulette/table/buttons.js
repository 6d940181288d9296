/** What each `data-action` button does, and when it can. */

import { formatMoneyShort } from "../../casino/money.js";
import { pgettext } from "../../casino/words.js";
import { toggleAutoplay } from "./autoplay.js";
import { betButtons, lay } from "./betting.js";
import { newGame, play, rebetAndSpin, skip } from "./game.js";
import { groupButtons } from "./group-bets.js";
import { openMenu } from "./menu.js";
import { autoplaying, control, facts, find, inDoubt, locked, on, spinning, table } from "./page.js";
import { endPayout } from "./payout.js";
import * as slip from "./slip.js";
import { toggleMute } from "./sound.js";
import { closeWindow, openWindow } from "./windows.js";

const ACTIONS = {
  ...betButtons,
  ...groupButtons,
  spin: () => (spinning() ? skip() : autoplaying() ? endPayout() : play()),
  "rebet-spin": rebetAndSpin,
  "new-game": newGame,
  autoplay: toggleAutoplay,
  mute: toggleMute,
  menu: openMenu,
  "dismiss-messages": dismissMessages,
  "full-screen": toggleFullScreen,
  favourite: (/** @type {HTMLElement} */ button) => {
    closeWindow("favourites");
    lay(button.dataset.bets);
  },
};

function dismissMessages() {
  find(".messages")?.remove();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}

function showAvailability() {
  const [free, staked, repeatable] = [!locked(), slip.total() > 0, Boolean(slip.lastBets())];
  const skips = !free && !inDoubt() && facts.quickPlay;
  const available = {
    "cancel-bet": free,
    "cancel-all": free && staked,
    undo: free && slip.canUndo(),
    double: free && staked,
    halve: free && staked,
    "last-bet": free && repeatable,
    "rebet-spin": free && repeatable,
    "new-game": free,
    favourites: free,
    language: free,
    autoplay: autoplaying() || (free && staked),
    spin: free || skips,
  };
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  for (const [action, can] of Object.entries(available)) {
    control(action)?.setAttribute("aria-disabled", String(!can));
  }
  if (facts.shared) return;
  control("spin").querySelector("span").textContent = skips ? pgettext("button", "Skip") : pgettext("button", "Spin");
  find("[data-info=rebet-total]").textContent = free && repeatable ? formatMoneyShort(slip.rebetTotal()) : "";
}

export function watchButtons() {
  table.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    const action = button?.dataset.action;
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    if (event.detail > 1 && ["spin", "rebet-spin"].includes(action)) return;
    if (action in ACTIONS) ACTIONS[action](button);
    else if (button.hasAttribute("aria-haspopup")) openWindow(action);
  });
  table.addEventListener("pointerup", ({ target }) => {
    if (spinning() && !target.closest("[data-action], a, label")) skip();
  });

  control("full-screen").hidden = !document.fullscreenEnabled;
  // The table grows into their room, which is safe only while no chip can be placed.
  on("spin-start", dismissMessages);
  on("table-changed", showAvailability);
  showAvailability();
}
