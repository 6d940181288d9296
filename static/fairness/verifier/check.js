/** Checks one player's receipts, oldest first, and goes on after a fault to find the others. */

import { sha256 } from "../draw.js";
import { gettext_lazy, inEnglish } from "../sentences.js";
import { Chain } from "./chain.js";
import { Draws } from "./draws.js";
import { amount, Faulty, Fields, isObject, sumOf } from "./fields.js";
import { openKeyring } from "./keys.js";
import { reasonOf } from "./reasons.js";

/**
 * @typedef {{position: number, type: string, round: string | null}} Place
 * @typedef {{place: Place, kind: string, message: string, sentence: Sentence}} Fault
 * @typedef {Record<"round" | "refund" | "void" | "seedsChanged", (payload: Fields) => void>} Payouts
 *   A game's check of the money. Each method throws `Faulty`.
 * @typedef {object} Report
 * @property {number} receipts
 * @property {number} rounds
 * @property {number[]} verified The positions of the sound rounds that were drawn again.
 * @property {number} secret How many rounds are sound so far, with a seed not yet revealed.
 * @property {Fault[]} faults In the history's order.
 * @property {{place: Place, at: string, message: string, sentence: Sentence}[]} interventions
 * @property {Report["interventions"]} dropped Slips that a shared table did not play.
 * @property {string[]} fingerprints
 */

/** Signatures are checked this many at a time, as the browser spreads them over its threads. */
const BATCH = 250;
const TYPES = new Map([
  ["rotation", gettext_lazy("rotation")],
  ["retirement", gettext_lazy("retirement")],
  ["refund", gettext_lazy("refund")],
]);

/** @param {Place} place */
export function whereIs({ position, type, round }) {
  if (type === "head") return gettext_lazy("The head");
  if (type === "round" || type === "shared_round") return gettext_lazy("Receipt %(position)s (round %(round)s)", { position, round });
  if (type === "void") return gettext_lazy("Receipt %(position)s (void of round %(round)s)", { position, round });
  if (!type) return gettext_lazy("Receipt %(position)s", { position });
  return gettext_lazy("Receipt %(position)s (%(type)s)", { position, type: TYPES.get(type) ?? type });
}

/** @param {Place} place */
export const nameOf = (place) => inEnglish(whereIs(place));

const said = (sentence) => ({ message: inEnglish(sentence), sentence });

function refunded(payload) {
  const [given, reason] = [amount(sumOf(payload.objects("prisoners"), "stake")), payload.text("reason")];
  return gettext_lazy("%(given)s was refunded (%(reason)s).", {
    given,
    reason: reasonOf(reason),
  });
}

function voided(payload) {
  const [moved, shortfall] = [payload.integer("amount"), payload.integer("shortfall")];
  const sums = { moved: amount(Math.abs(moved)), shortfall: amount(shortfall) };
  if (!shortfall) {
    return moved < 0
      ? gettext_lazy("%(moved)s was taken back.", sums)
      : gettext_lazy("%(moved)s was given back.", sums);
  }
  return moved < 0
    ? gettext_lazy("%(moved)s was taken back, with a shortfall of %(shortfall)s.", sums)
    : gettext_lazy("%(moved)s was given back, with a shortfall of %(shortfall)s.", sums);
}

/**
 * @param {History & {skipped?: number}} history An excerpt says how many receipts came before it.
 * @param {Payouts} payouts
 * @param {{pinned?: string, onProgress?: (done: number) => void, Anchors?: Function}} [options]
 *   A history with shared tables needs `Anchors`, which a private table does not load for nothing.
 * @returns {Promise<Report>}
 */
export async function checkHistory(history, payouts, { pinned, onProgress, Anchors } = {}) {
  const { receipts, skipped = 0 } = history;
  const keyring = await openKeyring(history.keys, pinned);
  const check = new HistoryCheck(keyring, payouts, skipped, Anchors && new Anchors(keyring, history.chains));
  for (let done = 0; done < receipts.length; done += BATCH) {
    onProgress?.(done);
    await check.add(receipts.slice(done, done + BATCH));
  }
  await check.addHead(history.head);
  return check.report();
}

class HistoryCheck {
  #chain = new Chain();
  #faults = [];
  #interventions = [];
  #dropped = [];
  #shared = [];
  #rounds = 0;
  #anchors;
  #count;
  #draws;
  #keyring;
  #payouts;

  constructor(keyring, payouts, skipped, anchors) {
    this.#anchors = anchors;
    this.#keyring = keyring;
    this.#payouts = payouts;
    this.#count = skipped;
    const blame = (place, kind, sentence) => this.#faults.push({ place, kind, ...said(sentence) });
    this.#draws = new Draws(blame, !skipped);
    if (skipped) this.#chain.skip();
  }

  async add(receipts) {
    const opened = await Promise.all(receipts.map((receipt) => this.#open(receipt)));
    for (const { place, payload, hash, signed } of opened) {
      if (payload) await this.#passes(place, () => this.#chain.follow(hash, payload));
      if (!signed) this.#chain.skip();
      if (payload) await this.#passes(place, () => this.#checkContent(place, payload));
    }
  }

  addHead(head) {
    return this.#passes({ position: this.#count + 1, type: "head", round: null }, async () => {
      if (!head || (isObject(head) && !Object.keys(head).length)) {
        throw new Faulty("head", gettext_lazy("It is missing, so the file may have been cut short."));
      }
      const receipt = new Fields(head);
      await this.#keyring.check(receipt);
      this.#chain.end(Fields.parse(receipt.text("payload")), this.#count);
    });
  }

  report() {
    const faulty = new Set(this.#faults.map((fault) => fault.place.position));
    const isSound = (position) => !faulty.has(position);
    return {
      receipts: this.#count,
      rounds: this.#rounds,
      verified: [...this.#draws.redrawn, ...this.#shared].filter(isSound),
      secret: this.#draws.waiting.filter(isSound).length,
      faults: this.#faults.sort((a, b) => a.place.position - b.place.position),
      interventions: this.#interventions,
      dropped: this.#dropped,
      fingerprints: [...this.#keyring.fingerprints],
    };
  }

  async #open(receipt) {
    const place = { position: ++this.#count, type: "", round: null };
    let envelope, payload;
    const readable = await this.#passes(place, () => {
      envelope = new Fields(receipt);
      payload = Fields.parse(envelope.text("payload"));
      const type = payload.text("type");
      if (type === "round" || type === "shared_round") place.round = payload.text("id");
      if (type === "void") place.round = payload.text("round");
      place.type = type;
    });
    if (!readable) return { place, signed: false };
    const signed = await this.#passes(place, () => this.#keyring.check(envelope));
    return { place, payload, signed, hash: await sha256(envelope.text("payload")) };
  }

  #checkContent(place, payload) {
    const note = (sentence) => this.#interventions.push({ place, at: payload.text("at"), ...said(sentence) });
    if (this.#anchors && place.type === "shared_round") return this.#checkShared(place, payload);
    if (this.#anchors && place.type === "dropped_slip") return this.#listDropped(place, payload);
    switch (place.type) {
      case "round":
        this.#rounds += 1;
        this.#draws.play(place, payload);
        return this.#payouts.round(payload);
      case "rotation":
      case "retirement":
        if (place.type === "retirement") note(gettext_lazy("The site replaced both server seeds."));
        this.#payouts.seedsChanged(payload);
        return this.#draws.changeSeeds(place, payload);
      case "refund":
        note(refunded(payload));
        return this.#payouts.refund(payload);
      case "void":
        note(voided(payload));
        return this.#payouts.void(payload);
      default:
        throw new Faulty("malformed", gettext_lazy("No receipt has this type."));
    }
  }

  async #checkShared(place, payload) {
    this.#rounds += 1;
    this.#shared.push(place.position);
    await this.#passes(place, () => this.#anchors.follow(payload));
    this.#payouts.round(payload);
  }

  async #listDropped(place, payload) {
    const sentence = await this.#anchors.followDropped(payload, this.#payouts);
    this.#dropped.push({ place, at: payload.text("at"), ...said(sentence) });
  }

  async #passes(place, check) {
    try {
      await check();
      return true;
    } catch (error) {
      if (!(error instanceof Faulty)) throw error;
      this.#faults.push({ place, kind: error.kind, ...said(error.sentence) });
      return false;
    }
  }
}
