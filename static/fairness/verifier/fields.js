/** Faults, and typed access to JSON that anyone may have written. */

/** Thrown by a check of one receipt. `kind` takes the names that the Python verifier uses. */
export class Faulty extends Error {
  /** @param {string} kind @param {string} message */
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
      throw new Faulty("malformed", "It has something else where a JSON object belongs.");
    }
    this.#values = values;
  }

  /** @param {string} payload */
  static parse(payload) {
    let values;
    try {
      values = JSON.parse(payload);
    } catch {
      throw new Faulty("malformed", "Its payload is not JSON.");
    }
    return new Fields(values);
  }

  /** @returns {string} */
  text(name) {
    return this.#get(name, "text", (v) => typeof v === "string" && !LONE_SURROGATE.test(v));
  }

  /** @returns {string | null} */
  optionalText(name) {
    return (this.#values[name] ?? null) === null ? null : this.text(name);
  }

  /** @returns {number} */
  integer(name) {
    return this.#get(name, "a whole number", Number.isSafeInteger);
  }

  /** @returns {Fields[]} */
  objects(name) {
    return this.#get(name, "a list", Array.isArray).map((each) => new Fields(each));
  }

  #get(name, expected, fits) {
    if (fits(this.#values[name])) return this.#values[name];
    throw new Faulty("malformed", `Its "${name}" is missing or is not ${expected}.`);
  }
}

/** @param {Fields[]} list @param {string} name */
export const sumOf = (list, name) => list.reduce((sum, each) => sum + each.integer(name), 0);

/** Receipts name no currency, so neither does a verifier: 1234 is "12.34". */
export function amount(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  return `${cents < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}
