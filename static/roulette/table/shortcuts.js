/** The keyboard, and the mouse wheel. A button names its own key in `aria-keyshortcuts`. */

import { moveByArrows } from "./arrows.js";
import { remove, setCancelling } from "./betting.js";
import { changeChip } from "./chips.js";
import { showGroupBets } from "./group-bets.js";
import { highlight } from "./highlight.js";
import { options } from "./options.js";
import { find, layout, table } from "./page.js";

const CONTROLS = "a, button, input, summary, [role=button]";
const FIELDS = "textarea, select, input:not([type=radio], [type=checkbox])";
const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=range], [type=number])";
const CHIP_STEPS = { ArrowUp: 1, ArrowDown: -1 };
const WHEEL_NOTCH = 50;

/** The control last clicked. `:focus-visible` cannot tell, as any key press turns it on. */
let clicked = null;
let spaceTaken = false;

/** The attribute keeps a focus ring, which looks like a win, off a spot that the mouse chose. */
function noteClicked(/** @type {Element | null} */ control) {
  clicked?.removeAttribute("data-clicked");
  clicked = control;
  clicked?.setAttribute("data-clicked", "");
}

const reachedByKeyboard = (/** @type {Event} */ { target }) =>
  target.matches(CONTROLS) && target !== clicked;

function keyDown(/** @type {KeyboardEvent} */ event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || !key) return;
  const openWindow = target.closest("dialog[open]") ?? find("dialog[open]");
  if (openWindow) return keyInWindow(event, openWindow);
  if (key === "Tab") noteClicked(null);
  if (key === "Escape") return escape();
  if (target.matches(FIELDS)) return;

  const presses = key === " " || key === "Enter";
  if (presses && event.repeat) return event.preventDefault();
  if (["Delete", "Backspace"].includes(key) && target.dataset.spot) remove(target.dataset.spot);
  if (!options().shortcuts) return;
  if ((presses || key in CHIP_STEPS) && reachedByKeyboard(event)) return;

  const button = buttonFor(key);
  if (!button && !(key in CHIP_STEPS)) return;
  event.preventDefault();
  spaceTaken = key === " ";
  if (!button) changeChip(CHIP_STEPS[key]);
  else if (!event.repeat) button.click();
}

/** @type {(event: KeyboardEvent, openWindow: HTMLDialogElement) => void} */
function keyInWindow(event, openWindow) {
  if (!options().shortcuts || event.repeat || event.target.matches(TEXT_FIELDS)) return;
  const own = buttonFor(event.key)?.dataset.action;
  if (!own || own !== openWindow.dataset.window) return;
  event.preventDefault();
  openWindow.close();
}

function buttonFor(/** @type {string} */ key) {
  const name = key === " " ? "Space" : key;
  return find(`[aria-keyshortcuts="${CSS.escape(name)}" i]`);
}

function escape() {
  if (document.fullscreenElement) document.exitFullscreen();
  setCancelling(false);
  showGroupBets(false);
  highlight();
}

export function watchKeys() {
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("dialog")) noteClicked(target.closest("label")?.control ?? target.closest(CONTROLS));
  });
  document.addEventListener("keydown", keyDown);
  // Firefox clicks the focused button when Space comes up, whatever was done with its going down.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && spaceTaken) event.preventDefault();
    spaceTaken = false;
  });

  const walks = (/** @type {KeyboardEvent} */ event) => {
    if (reachedByKeyboard(event) || !(event.key in CHIP_STEPS)) noteClicked(null);
    return !clicked;
  };
  moveByArrows(layout, "[data-spot]", walks);
  moveByArrows(find(".racetrack"), "[role=button]", walks);
  moveByArrows(find(".calls"), "[data-call]", walks);

  // A trackpad sends many small turns, which add up to one notch.
  let turned = 0;
  const turn = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey || !options().shortcuts || event.target.closest(".calls")) return;
    turned += event.deltaMode ? event.deltaY * WHEEL_NOTCH : event.deltaY;
    if (Math.abs(turned) < WHEEL_NOTCH) return;
    changeChip(-Math.sign(turned));
    turned = 0;
  };
  table.addEventListener("wheel", turn, { passive: true });
}
