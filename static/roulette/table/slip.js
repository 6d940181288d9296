/**
 * The bet slip. The server decides what each edit does; this queues the edits, one request at a
 * time, and meanwhile draws what they will probably do.
 *
 * @typedef {Record<string, number>} Stakes Cents by spot id.
 */

import { drawChip } from "./chips.js";
import { memory } from "./memory.js";
import { emit, facts, find, table } from "./page.js";

const MOST_EDITS = 200;
const PAUSES = [250, 750, 2000];
const kept = memory("sessionStorage", `slip:${facts.slug}`);

/** @type {{words: string, guess: Stakes}[]} Edits that the server has not answered yet. */
const queue = [];
/** @type {Promise<"made" | "refused" | "lost"> | null} */
let sending = null;

/** @returns {HTMLInputElement} */
const field = (/** @type {string} */ name) => table.querySelector(`input[name=${name}]`);

/** @returns {Stakes} */
export function readStakes(/** @type {string} */ text) {
  const entries = text.split(",").filter(Boolean).map((entry) => entry.split(":"));
  return Object.fromEntries(entries.map(([spot, stake]) => [spot, Number(stake)]));
}

/** What is on the layout now, guesses included. */
export function stakes() {
  const sums = readStakes(field("slip").value);
  for (const { guess } of queue) {
    for (const [spot, amount] of Object.entries(guess)) sums[spot] = (sums[spot] ?? 0) + amount;
  }
  return Object.fromEntries(Object.entries(sums).filter(([, stake]) => stake > 0));
}

export const total = () => Object.values(stakes()).reduce((sum, stake) => sum + stake, 0);
export const bets = () => Object.entries(stakes()).map(([spot, stake]) => ({ spot, stake }));
export const lastBets = () => field("last").value;
export const canUndo = () => Boolean(field("history").value || total());
export const hasPrisoners = () => Boolean(find("#slip .prisoner"));
export const chipOn = (/** @type {string} */ spot) => find(`#slip [data-bet="${spot}"]`);

/**
 * @param {string} words An edit, as roulette/table/editing.py reads it.
 * @param {Stakes} [guess] What to add to the layout until the answer comes.
 */
export function edit(words, guess = {}) {
  queue.push({ words, guess });
  redraw();
  sending ??= sendAll();
}

/** Resolves when every edit has been answered, to the worst thing that happened to one. */
export const settled = async () => (await sending) ?? "made";

/** Start a new slip, as these bets have been played. */
export function clearAfter(/** @type {{spot: string, stake: number}[]} */ played) {
  if (played.length) field("last").value = played.map((bet) => `${bet.spot}:${bet.stake}`).join();
  field("slip").value = field("history").value = "";
  for (const prisoner of table.querySelectorAll("#slip .prisoner")) prisoner.remove();
  edit("look");
}

/** Once its spin is recorded, a reload must not bring the slip back. */
export const forget = () => kept.write(null);

/** Bring back the slip that this tab had before it went to sign in, or to the cashier. */
export function restore() {
  const text = kept.read();
  if (field("slip").value || !text) return kept.write(field("slip").value);
  field("slip").value = text;
  edit("look");
}

/** A link that leads back here takes the slip along, as it stands when the link is followed. */
export function carryAlong(/** @type {HTMLAnchorElement} */ link) {
  const [url, text] = [new URL(link.href), field("slip").value];
  url.searchParams.set("next", location.pathname + (text && `?slip=${text}`));
  link.href = url;
}

function redraw() {
  const wanted = stakes();
  for (const chip of table.querySelectorAll("#slip [data-bet]")) {
    if (wanted[chip.dataset.bet] === Number(chip.dataset.stake)) delete wanted[chip.dataset.bet];
    else chip.remove();
  }
  for (const [spot, stake] of Object.entries(wanted)) {
    const chip = drawChip(spot, stake);
    Object.assign(chip.dataset, { bet: spot, stake });
    find("#slip").append(chip);
  }
  emit("table-changed");
}

async function sendAll() {
  let outcome = "made";
  table.dataset.busy = "";
  while (queue.length) {
    const edits = queue.slice(0, MOST_EDITS).map(({ words }) => words);
    const answer = await send(edits);
    queue.splice(0, answer ? edits.length : queue.length);
    kept.write(field("slip").value);
    redraw();
    if (!answer) outcome = "lost";
    else if (answer.dataset.warning && outcome === "made") outcome = "refused";
    emit("slip-answered", answer?.dataset);
  }
  delete table.dataset.busy;
  sending = null;
  return outcome;
}

/** The answer depends only on what is sent, so asking twice cannot place a chip twice. */
async function send(/** @type {string[]} */ edits) {
  const old = find("#slip");
  const values = { slip: field("slip").value, history: field("history").value, edit: edits };
  const request = { source: find("#slip-sender"), target: old, values, swap: "outerHTML settle:0ms" };
  for (const pause of [0, ...PAUSES]) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    await htmx.ajax("POST", table.dataset.slipUrl, request).catch(() => {});
    if (!old.isConnected) return find("#slip");
  }
  return null;
}
