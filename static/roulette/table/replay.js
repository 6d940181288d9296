/** Plays a recorded round again on its own page. */

import { Wheel } from "./wheel.js";

const wheel = new Wheel(document.querySelector("[data-wheel]"));
const button = document.querySelector("[data-replay]");

button.hidden = false;
button.addEventListener("click", () => {
  if (wheel.element.matches(".turning")) wheel.skip();
  else wheel.spinTo(Number(button.dataset.replay), 6);
});
