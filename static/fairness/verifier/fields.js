/** Faults, and typed access to JSON that anyone may have written. */

import { Explained, gettext_lazy } from "../sentences.js";

/** Thrown by a check of one receipt. `kind` takes the names that the Python verifier uses. */
export class Faulty extends Explained {
  /** @param {string} kind @param {Sentence} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

const LONE_SURROGATE = /\p{Surrogate}/u;

export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A JSON object. Asking for a field that is missing or of another type is a fault. */
export class Fields {
  #values;

  /** @param {unknown} values */
  constructor(values) {
    if (!isObject(values)) {
      throw new Faulty("malformed", gettext_lazy("It has something else where a JSON object belongs."));
    }
    this.#values = values;
  }

  /** @param {string} payload */
  static parse(payload) {
    let values;
    try {
      values = JSON.parse(payload);
    } catch {
      throw new Faulty("malformed", gettext_lazy("Its payload is not JSON."));
    }
    return new Fields(values);
  }

  /** @returns {string} */
  text(name) {
    return this.#get(name, gettext_lazy("text"), (v) => typeof v === "string" && !LONE_SURROGATE.test(v));
  }

  /** @returns {string | null} */
  optionalText(name) {
    return (this.#values[name] ?? null) === null ? null : this.text(name);
  }

  /** @returns {number} */
  integer(name) {
    return this.#get(name, gettext_lazy("a whole number"), Number.isSafeInteger);
  }

  /** @returns {Fields} */
  part(name) {
    return new Fields(this.#values[name]);
  }

  /** @returns {Fields[]} */
  objects(name) {
    return this.#get(name, gettext_lazy("a list"), Array.isArray).map((each) => new Fields(each));
  }

  #get(name, expected, fits) {
    if (fits(this.#values[name])) return this.#values[name];
    throw new Faulty("malformed", gettext_lazy('Its "%(name)s" is missing or is not %(expected)s.', { name, expected }));
  }
}

/** @param {Fields[]} list @param {string} name */
export const sumOf = (list, name) => list.reduce((sum, each) => sum + each.integer(name), 0);

/** Receipts name no currency, so neither does a verifier: in a sentence, 1234 is "12.34". */
export const amount = (cents) => ({ cents });
