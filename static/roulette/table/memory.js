/** What the browser keeps between pages. Where storage is blocked or full, play goes on without. */

import { ownPrefix } from "../../casino/belongings.js";

/**
 * @param {"sessionStorage" | "localStorage"} storage The first is one person's, and the second the device's.
 * @param {string} name
 */
export function memory(storage, name) {
  const key = `${storage === "sessionStorage" ? ownPrefix : "fairwheel:"}table:${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    /** @param {unknown} value Nothing, to forget. */
    write(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {
        // Only the convenience is lost.
      }
    },
  };
}
