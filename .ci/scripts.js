/** The scripts of the first release are left out of the checks, by name. */

import { readFileSync } from "node:fs";

export const released = readFileSync(new URL("released-scripts.txt", import.meta.url), "utf8")
  .trim()
  .split("\n");
