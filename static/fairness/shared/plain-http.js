/** Browsers withhold WebCrypto on plain HTTP, which is how a club night's phones reach the site. */

import { hasWebCrypto } from "../draw.js";

/** Just the calls that the verifier makes: SHA-256, its HMAC, and checking an Ed25519 signature. */
async function standIn() {
  const { hashes, hmac, sha256, sha512, verify } = /** @type {any} */ (await import("./noble/noble.mjs"));
  hashes.sha512 = sha512;
  /** @type {Record<string, (name: unknown, ...bytes: Uint8Array[]) => Promise<unknown>>} */
  const calls = {
    importKey: async (_format, key) => key,
    digest: async (_name, data) => sha256(data).buffer,
    sign: async (_name, key, data) => hmac(sha256, key, data).buffer,
    verify: async (_name, key, signature, data) =>
      signature.length === 64 && verify(signature, data, key, { zip215: false }),
  };
  return calls;
}

/** Give the page a `crypto.subtle` if it has none. It rejects if the library could not be fetched. */
export async function ensureCrypto() {
  if (hasWebCrypto()) return;
  const value = await standIn();
  if (!hasWebCrypto()) Object.defineProperty(crypto, "subtle", { value });
}
