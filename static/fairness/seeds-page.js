/** The seeds page: checks the spins whose seed was revealed while this browser was away. */

import { hasWebCrypto } from "./draw.js";
import { seen } from "./rotation.js";
import { checkSlipsLeftBehind } from "./shared/slips.js";
import { checkAndShow } from "./verdicts.js";
import { isBehind } from "./witness/recheck.js";

const seeds = await seen;
if (seeds && (await isBehind(seeds))) await checkAndShow({ quietly: true });
if (seeds && hasWebCrypto()) await checkSlipsLeftBehind().catch(console.warn);
