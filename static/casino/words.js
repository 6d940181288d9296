/**
 * Translations for scripts, with gettext's names so that `make messages` finds them. A page carries
 * them by `{% script_words %}`; without any, the English stands.
 */

/** @typedef {Record<string, string | number>} Values For placeholders such as `%(amount)s`. */

/** @type {{plurals: string, words: Record<string, string | string[]>}[]} */
const carried = Array.from(document.querySelectorAll("script[data-words]"), (script) =>
  JSON.parse(script.textContent ?? ""),
);
const words = new Map(carried.flatMap((each) => Object.entries(each.words)));

/**
 * @param {string} text
 * @param {Values} values
 */
export function filled(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * @param {string} english
 * @param {Values} [values]
 */
export function gettext(english, values = {}) {
  return filled(String(words.get(english) ?? english), values);
}

/**
 * For an English word that has several meanings.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 */
export function pgettext(context, english, values = {}) {
  return filled(String(words.get(`${context}\x04${english}`) ?? english), values);
}

/**
 * `%(count)s` is filled with the count, as the page's language writes numbers.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const form = Number(carried[0]?.plurals[count < 200 ? count : 100 + (count % 100)]);
  const text = words.get(one)?.[form] || (count === 1 ? one : many);
  return filled(text, { count: count.toLocaleString(document.documentElement.lang), ...values });
}
