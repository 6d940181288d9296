/** The seeds page: checks the spins whose seed was revealed while this browser was away. */

import { seen } from "./rotation.js";
import { checkAndShow } from "./verdicts.js";
import { isBehind } from "./witness/recheck.js";

const seeds = await seen;
if (seeds && (await isBehind(seeds))) await checkAndShow({ quietly: true });
