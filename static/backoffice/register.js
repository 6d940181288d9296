// The register's box that ticks every row of the page. Without this script it stays hidden.

const all = document.querySelector("#tick-all");

if (all instanceof HTMLInputElement && all.form) {
  const rows = [...all.form.querySelectorAll("input")].filter((box) => box.name === "row");
  all.hidden = false;
  all.form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of rows) box.checked = all.checked;
    const ticked = rows.filter((box) => box.checked).length;
    all.checked = ticked === rows.length;
    all.indeterminate = ticked > 0 && !all.checked;
  });
}
