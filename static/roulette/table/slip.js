/**
 * The bet slip. The server decides what each edit does; this queues the edits, one request at a
 * time, and meanwhile draws what they will probably do.
 *
 * @typedef {Record<string, number>} Stakes Cents by spot id.
 */

import { pagePlayer } from "../../casino/belongings.js";
import { drawChip, drawPrisoner } from "./chips.js";
import { memory } from "./memory.js";
import { emit, facts, find, spots, table } from "./page.js";

const MOST_EDITS = 200;
const PAUSES = [250, 750, 2000];
const kept = memory("sessionStorage", `slip:${facts.slug}`);

/** @type {{words: string, guess: Stakes}[]} Edits that the server has not answered yet. */
const queue = [];
/** @type {Promise<"made" | "refused" | "lost"> | null} */
let sending = null;
/** Counts the times that the slip was replaced, which calls off the edits made before. */
let replacements = 0;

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

export const textOf = (/** @type {{spot: string, stake: number}[]} */ bets) =>
  bets.map(({ spot, stake }) => `${spot}:${stake}`).join();

const sumOf = (/** @type {Stakes} */ each) => Object.values(each).reduce((sum, stake) => sum + stake, 0);
export const total = () => sumOf(stakes());
export const rebetTotal = () => total() + sumOf(readStakes(lastBets()));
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
  // A layout from another table may name a spot that this one lacks, and is refused whole.
  queue.push({ words, guess: Object.keys(guess).every((spot) => spots.has(spot)) ? guess : {} });
  redraw();
  sending ??= sendAll();
}

/** Resolves when every edit has been answered, to the worst thing that happened to one. */
export const settled = async () => (await sending) ?? "made";

/** Take the chips off, and leave the prisoners. */
export function clear() {
  field("slip").value = field("history").value = "";
  forget();
  redraw();
}

/** Show just this slip, and call off every edit that is still under way. */
export function replace(/** @type {string} */ text) {
  replacements += 1;
  queue.length = 0;
  htmx.trigger(find("#slip-sender"), "htmx:abort");
  field("slip").value = text;
  field("history").value = "";
  redraw();
}

/** Make these what Last bet puts down. */
export const rememberBets = (/** @type {{spot: string, stake: number}[]} */ played) => (field("last").value = textOf(played));

/** Start a new slip after a round. Its prisoners are drawn at once, as the server may be out of reach. */
export function clearAfter(/** @type {any} */ round) {
  if (round.bets.length) rememberBets(round.bets);
  for (const prisoner of table.querySelectorAll("#slip .prisoner")) prisoner.remove();
  const taken = round.bets.filter(({ outcome }) => outcome === "imprisoned");
  const waiting = [...round.prisoners, ...taken.map((bet) => ({ ...bet, round: round.id, depth: 1 }))];
  const cells = {};
  for (const prisoner of waiting.filter(({ depth }) => depth)) {
    (cells[`${prisoner.spot} ${prisoner.depth}`] ??= { ...prisoner, stake: 0 }).stake += prisoner.stake;
  }
  find("#slip").append(...Object.values(cells).map(drawPrisoner));
  clear();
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

/** The address, with a way back here that brings the slip as it stands now. */
export function withWayBack(/** @type {string} */ address) {
  const [url, text] = [new URL(address), field("slip").value];
  url.searchParams.set("next", location.pathname + (text && `?slip=${text}${pagePlayer && `&for=${pagePlayer}`}`));
  return url.href;
}

/** A link that leads back here takes the slip along, as it stands when the link is followed. */
export function carryAlong(/** @type {HTMLAnchorElement} */ link) {
  link.href = withWayBack(link.href);
}

function redraw() {
  const wanted = stakes();
  for (const chip of table.querySelectorAll("#slip [data-bet]")) {
    if (wanted[chip.dataset.bet] === Number(chip.dataset.stake)) delete wanted[chip.dataset.bet];
    else chip.remove();
  }
  for (const [spot, stake] of Object.entries(wanted)) {
    if (!spots.has(spot)) continue;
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
    const asked = replacements;
    const answer = await send(edits, () => asked === replacements);
    if (asked !== replacements) continue;
    const done = queue.splice(0, answer ? edits.length : queue.length);
    kept.write(field("slip").value);
    redraw();
    if (!answer) outcome = "lost";
    else if (answer.dataset.warning && outcome === "made") outcome = "refused";
    if (answer) emit("slip-answered", answer.dataset);
    else emit("slip-lost", done.filter(({ words }) => words !== "look"));
  }
  delete table.dataset.busy;
  sending = null;
  return outcome;
}

/** The answer depends only on what is sent, so asking twice cannot place a chip twice. */
async function send(/** @type {string[]} */ edits, /** @type {() => boolean} */ wanted) {
  const old = find("#slip");
  const values = { slip: field("slip").value, history: field("history").value, edit: edits };
  const request = { source: find("#slip-sender"), target: old, values, swap: "outerHTML settle:0ms" };
  for (const pause of [0, ...PAUSES]) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    if (!wanted()) break;
    await htmx.ajax("POST", table.dataset.slipUrl, request).catch(() => {});
    if (!old.isConnected) return find("#slip");
  }
  return null;
}
