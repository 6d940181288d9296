/** The public keys that receipts are checked against. */

import { hasWebCrypto, hex, utf8 } from "../draw.js";
import { Explained, gettext_lazy } from "../sentences.js";
import { Faulty } from "./fields.js";

const ED25519 = { name: "Ed25519" };

/** This browser cannot make the checks. That says nothing about the history. */
export class CannotCheck extends Explained {}

function fromBase64(text) {
  if (!/^[A-Za-z0-9+/]*={0,2}$/.test(text) || text.length % 4) return null;
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @returns {Uint8Array | null} The 32 raw bytes, or null if the text is no key in base64. */
export function readKey(text) {
  const bytes = typeof text === "string" ? fromBase64(text.trim()) : null;
  return bytes?.length === 32 ? bytes : null;
}

async function importKey(text) {
  if (!hasWebCrypto()) {
    throw new CannotCheck(gettext_lazy("This browser cannot check spins here: it has no WebCrypto without HTTPS."));
  }
  const raw = readKey(text);
  const fingerprint = hex(await crypto.subtle.digest("SHA-256", raw));
  try {
    return { fingerprint, key: await crypto.subtle.importKey("raw", raw, ED25519, false, ["verify"]) };
  } catch {
    throw new CannotCheck(gettext_lazy("This browser cannot check Ed25519 signatures. A newer one can."));
  }
}

/**
 * @param {{id: string, public_key: string}[]} published
 * @param {string} [pinned] If given, the only key that counts.
 */
export async function openKeyring(published, pinned) {
  const only = pinned ? await importKey(pinned) : null;
  const keys = new Map();
  for (const { id, public_key } of published) keys.set(id, await importKey(public_key));
  const fingerprints = new Set();

  /** @param {Fields} receipt */
  async function check(receipt) {
    const listed = keys.get(receipt.text("key_id"));
    const signer = only ?? listed;
    if (!signer) throw new Faulty("signature", gettext_lazy("It is signed with a key that is not listed."));
    fingerprints.add(signer.fingerprint);
    const signature = fromBase64(receipt.text("signature"));
    const payload = utf8(receipt.text("payload"));
    if (!signature || !(await crypto.subtle.verify(ED25519, signer.key, signature, payload))) {
      throw new Faulty(
        "signature",
        gettext_lazy("Its signature does not match: it was changed after it was signed, or was signed with another key."),
      );
    }
  }

  return { check, fingerprints };
}
