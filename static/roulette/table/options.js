/** The options as last saved, which are the defaults of the form that the server rendered. */

import { find } from "./page.js";

/**
 * @returns {{general_volume: number, winning_volume: number, game_volume: number,
 *   background_volume: number, speed: "normal" | "fast" | "instant", highlight: boolean,
 *   fading_highlight: boolean, warnings: boolean, shortcuts: boolean}}
 */
export function options() {
  const saved = { speed: "normal" };
  for (const { type, name, defaultValue, defaultChecked } of find("#options-form").elements) {
    if (type === "range") saved[name] = Number(defaultValue);
    if (type === "checkbox") saved[name] = defaultChecked;
    if (type === "radio" && defaultChecked) saved[name] = defaultValue;
  }
  return saved;
}
