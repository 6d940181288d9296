/** Finds room on a crowded layout for winnings, beside the chips that won them. */

/** Each way to step from a chip, in chips' widths, with the most natural first. */
const STEPS = [0, 180, 90, 270, 45, 135, 315, 225].map((degrees) => {
  const angle = (degrees * Math.PI) / 180;
  return { right: 0.92 * Math.cos(angle), down: 0.92 * Math.sin(angle) };
});

function centreOf(/** @type {Element} */ element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

/**
 * @param {HTMLElement[]} winners The chips that won. Each step returned belongs to one of them.
 * @param {Element} layout
 * @returns {{right: number, down: number}[]}
 */
export function freePlaces(winners, layout) {
  const edge = layout.getBoundingClientRect();
  const centres = winners.map(centreOf);
  // The outside boxes run along the layout, and winnings stay within theirs.
  const along = ({ right, down }) => Math.abs(edge.width > edge.height ? down : right) < 0.1;
  const taken = [...centres];

  return centres.map((from, index) => {
    const size = from.width;
    const crowding = (/** @type {{x: number, y: number}} */ { x, y }) => {
      const overlaps = taken.map((other) => Math.max(0, 0.9 * size - Math.hypot(x - other.x, y - other.y)));
      const margin = Math.min(x - edge.left, edge.right - x, y - edge.top, edge.bottom - y);
      return Math.round(Math.hypot(...overlaps) + Math.max(0, size / 2 - margin) / 2);
    };
    const steps = winners[index].matches(".v7, .v9") ? STEPS.filter(along) : STEPS;
    const places = steps.map((step) => ({ step, x: from.x + step.right * size, y: from.y + step.down * size }));
    const best = places.reduce((one, other) => (crowding(other) < crowding(one) ? other : one));
    taken.push(best);
    return best.step;
  });
}
