/** The marker on the winning number, and the lights on the outside bets that it wins. */

import { layout, numbersOf, spots } from "./page.js";

export function mark(/** @type {number} */ number) {
  for (const spot of spots.values()) {
    spot.classList.toggle("won", spot.matches(".box") && numbersOf(spot).includes(number));
  }
}

export function clearMarker() {
  for (const spot of layout.querySelectorAll(".won")) spot.classList.remove("won");
}
