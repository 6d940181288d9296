/**
 * Whose the things are that a tab keeps, such as chips on a layout. Each account has its own, and
 * a visitor's pass to the first account that signs in or up in the tab, on whatever page.
 */

const VISITOR = "fairwheel:visitor:";

/** The public id of the player for whom this page was made, or "" for a visitor. */
export const pagePlayer = document.body.dataset.player ?? "";

/** The start of every `sessionStorage` key that belongs to whoever this page was made for. */
export const ownPrefix = pagePlayer ? `fairwheel:${pagePlayer}:` : VISITOR;

function inherit() {
  for (const [key, value] of Object.entries(sessionStorage)) {
    if (!key.startsWith(VISITOR)) continue;
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key.replace(VISITOR, ownPrefix), value);
  }
}

try {
  if (pagePlayer) inherit();
} catch {
  // Storage is blocked, so the tab has kept nothing.
}
