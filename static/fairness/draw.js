/** From a server seed, a client seed and a nonce to a pocket. Shares no code with the server. */

const POCKETS = 37;

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {ArrayBuffer | Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Browsers keep WebCrypto from pages served over plain HTTP, unless from localhost. */
export const hasWebCrypto = () => Boolean(globalThis.crypto?.subtle);

/** @param {string} text A server seed, to get its commitment, or a receipt's payload. */
export async function sha256(text) {
  return hex(await crypto.subtle.digest("SHA-256", utf8(text)));
}

/**
 * @typedef {{message: string, digest: string, word: number, float: number, number: number}} Draw
 * @param {string} serverSeed Its text is the key, not the bytes that its hex spells.
 * @returns {Promise<(clientSeed: string, nonce: number) => Promise<Draw>>}
 */
export async function drawer(serverSeed) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  // WebCrypto refuses an empty key, which HMAC would pad with zeros anyway.
  const key = await crypto.subtle.importKey("raw", utf8(serverSeed || "\0"), hmac, false, ["sign"]);
  return async (clientSeed, nonce) => {
    const message = `${clientSeed}:${nonce}:0`;
    const digest = await crypto.subtle.sign("HMAC", key, utf8(message));
    const word = new DataView(digest).getUint32(0);
    const number = Number((BigInt(word) * BigInt(POCKETS)) >> 32n);
    return { message, digest: hex(digest), word, float: word / 2 ** 32, number };
  };
}
