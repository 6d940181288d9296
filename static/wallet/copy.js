/** The copy buttons beside the site's account and a deposit's reference. */

const SHOWN_FOR = 2000;

/**
 * Put the text on the clipboard. A page that is not served over HTTPS has no Clipboard API.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it is there.
 */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy");
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  const label = button.firstElementChild;
  if (!(button instanceof HTMLButtonElement) || !label) continue;
  const resting = button.dataset.label ?? "";
  label.textContent = resting;
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (!(await copy(button.dataset.copy ?? ""))) return;
    label.textContent = button.dataset.copied ?? "";
    setTimeout(() => (label.textContent = resting), SHOWN_FOR);
  });
}
