/** The pockets' colours for a reader. The API names them in English, whatever the language. */

import { pgettext } from "../../casino/words.js";

/** @type {Record<string, string>} */
export const COLOURS = {
  red: pgettext("colour", "red"),
  black: pgettext("colour", "black"),
  green: pgettext("colour", "green"),
};
