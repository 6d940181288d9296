/** Starts the table. docs/table.md lists its hooks and events. */

import { formatMoney } from "../../casino/money.js";
import { gettext } from "../../casino/words.js";
import { ready } from "../../fairness/witness.js";
import { watchAutoplay } from "./autoplay.js";
import { watchAnswers } from "./betting.js";
import { watchButtons } from "./buttons.js";
import { watchStatus } from "./catch-up.js";
import { keepChosenChip } from "./chips.js";
import { invite, say, whisper } from "./croupier.js";
import { resume } from "./game.js";
import { watchGroupBets } from "./group-bets.js";
import { watchAim } from "./highlight.js";
import { watchIdleness } from "./idle.js";
import { showAmount } from "./info.js";
import { watchLanguageSwitch } from "./language.js";
import { watchMenu } from "./menu.js";
import { enter, facts, inDoubt, on, spinning, table } from "./page.js";
import { watchPointer } from "./pointer.js";
import { watchKeys } from "./shortcuts.js";
import { carryAlong, total } from "./slip.js";
import { setVolumes, watchSound } from "./sound.js";
import { closeWindow, watchWindows } from "./windows.js";

on("table-changed", () => {
  if (table.dataset.phase !== "paying") showAmount("bet", total());
  if (inDoubt()) say(gettext("No more bets"));
  else if (table.dataset.phase === "betting") invite();
});

on("slip-answered", (answer) => {
  if (answer.balance && !spinning()) showAmount("balance", Number(answer.balance));
  if (table.dataset.phase === "betting") whisper(gettext("Total bet %(amount)s", { amount: formatMoney(total()) }));
});

on("options-saved", () => {
  closeWindow("options");
  setVolumes();
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href*='?next=']");
  if (link) carryAlong(link);
});

keepChosenChip();
watchPointer();
watchAim();
watchAnswers();
watchKeys();
watchGroupBets();
watchButtons();
watchWindows();
watchMenu();
watchLanguageSwitch();
watchStatus();
watchAutoplay();
watchSound();
watchIdleness();

// A slip or a result in the address has been shown, and a reload should not bring it back.
history.replaceState(null, "", location.pathname);
if (facts.signedIn) ready();
enter("betting");
if (!facts.shared) resume();
