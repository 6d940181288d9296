/** On an upright phone the header's buttons fold into a menu, which is a window like any other. */

import { control, find } from "./page.js";

const menu = find("[data-window=menu]");
const tools = find("#tools");

export function openMenu() {
  menu.prepend(tools);
  menu.showModal();
}

/** @param {MouseEvent} event */
function choose(event) {
  const target = /** @type {Element} */ (event.target);
  // The backdrop's clicks go to the dialog itself. Mute stays, to show that it is pressed.
  if (target === menu || target.closest("[data-action]:not([aria-pressed])")) menu.close();
}

export function watchMenu() {
  menu.addEventListener("click", choose);
  menu.addEventListener("close", () => menu.open || control("menu").after(tools));
}
