/** From the bytes of an exported file to a history. */

import { isObject } from "./fields.js";
import { readKey } from "./keys.js";

/** Of every payload, and of a file without shared tables. */
export const VERSION = 1;
const LATEST_FILE_VERSION = 2;

/** The file is no history that can be checked. The message is one line for the player. */
export class Unreadable extends Error {}

/** JSON starts with an ASCII character, so in UTF-16 without a BOM one of two bytes is zero. */
function encodingOf([first, second]) {
  if (first === 0xff || second === 0) return "utf-16le";
  return first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
}

function parseFile(bytes) {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (!text.trim()) throw new Unreadable("The file is empty.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("The file is not JSON, or its download broke off.");
  }
}

/**
 * @typedef {{keys: {id: string, public_key: string}[], receipts: unknown[], head: unknown, chains?: unknown[]}} History
 * @param {Uint8Array} bytes
 * @returns {History}
 */
export function readHistory(bytes) {
  const file = parseFile(bytes);
  if (!isObject(file) || file.format !== "fairwheel-history") {
    throw new Unreadable("The file is JSON, but not an exported Fairwheel history.");
  }
  const { version, keys, receipts, head } = file;
  if (Number.isInteger(version) && version > LATEST_FILE_VERSION) {
    throw new Unreadable(`The file has a format later than version ${LATEST_FILE_VERSION}: get a newer verifier.`);
  }
  if (version !== VERSION && version !== LATEST_FILE_VERSION) {
    throw new Unreadable("The file does not say which version of the format it has.");
  }
  if (!Array.isArray(receipts)) throw new Unreadable("The file has no list of receipts.");
  const chains = version === VERSION ? [] : file.chains;
  if (!Array.isArray(chains) || !chains.every((chain) => typeof chain?.anchor === "string" && chain.anchor.isWellFormed() && chain.anchor)) {
    throw new Unreadable("The file's list of chains is missing or damaged.");
  }
  const isKey = (key) => typeof key?.id === "string" && readKey(key.public_key);
  if (!Array.isArray(keys) || !keys.every(isKey)) {
    throw new Unreadable("The file's list of public keys is damaged.");
  }
  return { keys, receipts, head, chains };
}
