/** A draw worked out step by step from what someone pasted, and what they may have got wrong. */

import { drawer, sha256 } from "./draw.js";

const LIKE_A_SERVER_SEED = /^[0-9a-f]{64}$/i;

/**
 * @typedef {object} Question
 * @property {string} serverSeed
 * @property {string} clientSeed
 * @property {bigint} nonce
 * @property {number} count
 * @property {string} hash Empty if not given.
 * @property {number | null} number What the table showed for the first nonce.
 */

function figures(nonce, { message, digest, word, float, number }) {
  const first = digest.slice(0, 8);
  return {
    nonce: String(nonce),
    message,
    first,
    rest: digest.slice(8),
    bytes: first.match(/../g).map((byte) => parseInt(byte, 16)).join(", "),
    word,
    float: float.toFixed(10),
    product: (float * 37).toFixed(10),
    number,
  };
}

async function aboutTheSeed({ serverSeed, clientSeed, hash }) {
  const [claimed, lower] = [hash.toLowerCase(), serverSeed.toLowerCase()];
  if (!claimed) {
    if (LIKE_A_SERVER_SEED.test(serverSeed)) {
      return serverSeed === lower ? ["no_hash"] : ["no_hash", "capitals"];
    }
    return LIKE_A_SERVER_SEED.test(clientSeed) ? ["no_hash", "seeds_swapped"] : ["no_hash"];
  }
  if ((await sha256(serverSeed)) === claimed) return ["hash_matches"];
  if (lower === claimed) return ["hash_differs", "hash_as_seed"];
  if ((await sha256(claimed)) === lower) return ["hash_differs", "hash_and_seed_swapped"];
  if ((await sha256(clientSeed)) === claimed) return ["hash_differs", "seeds_swapped"];
  if ((await sha256(lower)) === claimed) return ["hash_differs", "capitals"];
  return ["hash_differs"];
}

async function aboutTheNumber({ clientSeed, nonce, number }, draw, seedSeemsRight) {
  const givesIt = async (tried) => (await draw(clientSeed, tried)).number === number;
  if (number === null) return [];
  // With a wrong seed, a nonce fits only by chance, which must not look like a proof.
  if (await givesIt(nonce)) return seedSeemsRight ? ["number_matches"] : [];
  if (!seedSeemsRight) return ["number_differs"];
  if (nonce > 0n && (await givesIt(nonce - 1n))) return ["number_differs", "nonce_one_less"];
  return (await givesIt(nonce + 1n)) ? ["number_differs", "nonce_one_more"] : ["number_differs"];
}

/** @param {Question} question */
export async function workOut(question) {
  const { serverSeed, clientSeed, nonce, count } = question;
  const draw = await drawer(serverSeed);
  const nonces = Array.from({ length: count }, (_, index) => nonce + BigInt(index));
  const steps = await Promise.all(nonces.map(async (n) => figures(n, await draw(clientSeed, n))));
  const ofSeed = await aboutTheSeed(question);
  const seemsRight = ofSeed.length === 1 && ofSeed[0] !== "hash_differs";
  const findings = [...ofSeed, ...(await aboutTheNumber(question, draw, seemsRight))];
  return { commitment: await sha256(serverSeed), steps, findings };
}
