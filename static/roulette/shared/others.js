/** Draws other people's chips on a layout, with others.css. It needs nothing else from the page. */

const figures = new Intl.NumberFormat(document.documentElement.lang, {
  useGrouping: false,
  maximumFractionDigits: 2,
});

/**
 * Only what changed is drawn again, so that a new chip can be seen to arrive.
 * @param {HTMLElement} layer An element of the class `others`, inside the layout.
 * @param {HTMLElement} layout
 * @param {Record<string, number>} stakes Cents by spot id.
 */
export function drawOthers(layer, layout, stakes) {
  const wanted = new Map(Object.entries(stakes).filter(([, stake]) => stake > 0));
  for (const chip of /** @type {HTMLElement[]} */ ([...layer.children])) {
    const { other = "", stake } = chip.dataset;
    if (wanted.get(other) === Number(stake)) wanted.delete(other);
    else chip.remove();
  }
  for (const [spot, stake] of wanted) {
    const target = layout.querySelector(`[data-spot="${CSS.escape(spot)}"]`);
    if (!target) continue;
    const chip = document.createElement("span");
    chip.classList.add("chip", "other", ...[...target.classList].filter((name) => /^[uv]\d+$/.test(name)));
    chip.textContent = figures.format(stake / 100);
    Object.assign(chip.dataset, { other: spot, stake, digits: chip.textContent.length });
    layer.append(chip);
  }
}
