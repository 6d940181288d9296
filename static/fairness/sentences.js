/**
 * A finding of the verifiers, kept as a sentence and its values and worded when it is shown.
 * The browser stores its verdicts, and the evidence that it saves is English in any language.
 *
 * @typedef {{english: string, values: Record<string, unknown>}} Sentence A value may be another
 *   sentence, a list of them, or an amount as `{cents}`.
 */

import { filled, gettext } from "../casino/words.js";

/**
 * Named as in Django, so that `make messages` finds the text.
 * @param {string} english
 * @param {Record<string, unknown>} [values]
 * @returns {Sentence}
 */
export const gettext_lazy = (english, values = {}) => ({ english, values });

/**
 * @param {any} sentence Plain text, such as an older verdict's, stands as it is.
 * @param {(english: string, values: Record<string, string>) => string} fill
 * @param {string} language
 * @returns {string}
 */
function wordedBy(sentence, fill, language) {
  const word = (/** @type {unknown} */ part) => wordedBy(part, fill, language);
  if (Array.isArray(sentence)) return sentence.map(word).join(", ");
  if (sentence instanceof Object && "cents" in sentence) {
    const figures = new Intl.NumberFormat(language, { minimumFractionDigits: 2, useGrouping: false });
    // As text, because dividing would round the largest amounts.
    return figures.format(/** @type {any} */ (`${sentence.cents}e-2`));
  }
  if (!sentence?.english) return String(sentence);
  const values = Object.entries(sentence.values).map(([name, value]) => [name, word(value)]);
  return fill(sentence.english, Object.fromEntries(values));
}

/**
 * `gettext`, with the game's words for the codes of a receipt, which the page carries by
 * placeholder. Any other code is quoted, as a receipt may hold anything.
 * @param {string} english
 * @param {Record<string, string>} values
 */
function withGamesWords(english, values) {
  const glossary = JSON.parse(document.querySelector("#receipt-words")?.textContent ?? "{}");
  const named = Object.entries(values).map(([name, code]) => [
    name,
    Object.hasOwn(glossary[name] ?? {}, code) ? glossary[name][code] : code,
  ]);
  return gettext(english, Object.fromEntries(named));
}

/** @param {Sentence | string} sentence */
export const forTheReader = (sentence) => wordedBy(sentence, withGamesWords, document.documentElement.lang);

/** @param {Sentence | Sentence[] | string} sentence */
export const inEnglish = (sentence) => wordedBy(sentence, filled, "en");

/** An error whose `message` is English, and whose `sentence` can be worded for the reader. */
export class Explained extends Error {
  /** @param {Sentence | string} sentence */
  constructor(sentence) {
    super(inEnglish(sentence));
    this.sentence = sentence;
  }
}
