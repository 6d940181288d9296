/** Opens and closes the Panic window, for any button with `commandfor="panic"`. Opening it stops play. */

const panic = /** @type {HTMLDialogElement} */ (document.querySelector("#panic"));

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[commandfor=panic]");
  if (!button) return;
  event.preventDefault();
  if (button.getAttribute("command") === "close") return panic.close();
  document.dispatchEvent(new CustomEvent("fairwheel:interrupt"));
  panic.showModal();
  // On no button: a key meant for Spin must neither begin a break nor wave it away.
  panic.focus();
});
