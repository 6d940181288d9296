/** Makes a crowd of buttons one tab stop, within which the arrow keys move as the eye would. */

const DIRECTIONS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};

/** @type {(element: Element, axis: string) => {middle: number, half: number}} */
function extent(element, axis) {
  const box = element.getBoundingClientRect();
  const half = (axis === "x" ? box.width : box.height) / 2;
  return { middle: box[axis] + half, half };
}

/** @type {(from: Element, targets: Element[], key: string) => Element | undefined} */
function neighbour(from, targets, key) {
  const [axis, sign] = DIRECTIONS[key];
  const sideways = axis === "x" ? "y" : "x";
  const [start, lane] = [extent(from, axis), extent(from, sideways)];
  let [best, least] = [undefined, Infinity];
  for (const target of targets) {
    const ahead = sign * (extent(target, axis).middle - start.middle);
    if (ahead < start.half * 0.6 || !target.getClientRects().length) continue;
    const side = extent(target, sideways);
    const aside = Math.abs(side.middle - lane.middle);
    // What only touches the lane's edge is a last resort, however near its middle is.
    const gap = aside - side.half - lane.half + 1;
    const cost = ahead + aside / 4 + (gap > 0 ? 10 * gap + 2 * start.half : 0);
    if (cost < least) [best, least] = [target, cost];
  }
  return best;
}

/**
 * @param {HTMLElement} group
 * @param {string} selector The buttons within it.
 * @param {(event: KeyboardEvent) => boolean} applies
 */
export function moveByArrows(group, selector, applies) {
  const targets = [...group.querySelectorAll(selector)];
  const stopAt = (/** @type {Element} */ stop) => {
    for (const target of targets) target.tabIndex = target === stop ? 0 : -1;
  };
  stopAt(targets[0]);
  group.addEventListener("focusin", ({ target }) => targets.includes(target) && stopAt(target));
  group.addEventListener("keydown", (event) => {
    if (!(event.key in DIRECTIONS) || !targets.includes(event.target) || !applies(event)) return;
    event.preventDefault();
    neighbour(event.target, targets, event.key)?.focus();
  });
}
