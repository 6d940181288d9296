/** What the browser keeps between pages. Where storage is blocked or full, play goes on without. */

/**
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} name
 */
export function memory(storage, name) {
  const key = `fairwheel:table:${name}`;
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
