/** Amounts as the server's `casino.money` writes and reads them. */

const { lang, dataset } = document.documentElement;
const { currency = "", moneySample = "1,234,567.89", moneySigns = "" } = dataset;

// The browser's CLDR differs from Babel's, so signs and separators are the server's sample's.
const [, prefix, group, point, suffix] = moneySample.match(/^(\D*)\d+(\D*).*(\D)\d\d(\D*)$/) ?? [];
const wholes = new Intl.NumberFormat(lang, { useGrouping: true, numberingSystem: "latn" });

/** @param {{short?: boolean, signed?: boolean}} options */
function formatter({ short, signed }) {
  return (/** @type {number} */ cents) => {
    const size = Math.round(Math.abs(cents));
    const sign = size && cents < 0 ? "−" : size && signed ? "+" : "";
    const parts = wholes.formatToParts(Math.floor(size / 100));
    const whole = parts.map((part) => (part.type === "group" ? group : part.value)).join("");
    const fraction = short && size % 100 === 0 ? "" : point + String(size % 100).padStart(2, "0");
    return sign + prefix + whole + fraction + suffix;
  };
}

/** 123450 is "$1,234.50". */
export const formatMoney = formatter({});

/** 500 is "$5", and 50 is "$0.50". */
export const formatMoneyShort = formatter({ short: true });

/** 500 is "+$5.00". */
export const formatMoneySigned = formatter({ signed: true });

const FIGURES =
  /^(\d*|[1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}(?!,))(?:([.,])(\d{0,2}))?$/;

/** @param {string} sign */
function isOurs(sign) {
  const folded = sign.normalize("NFKC").toLowerCase().replace(/[. \p{Cf}]/gu, "");
  return !sign.trim() || moneySigns.split(" ").includes(folded);
}

/**
 * "1 234,50 kr" is 123450.
 * @param {string} typed
 * @returns {number | null} Null for what is no amount, is ambiguous or is in another currency.
 */
export function parseMoney(typed) {
  const text = typed
    .replace(/[−–—]/g, "-")
    .replaceAll("’", "'")
    .replace(/[\u200e\u200f\u061c]/g, "")
    .replace(/\s+/g, " ")
    .trim();
  if (text.length > 80) return null;
  const parts = text
    .replace(/(\d) ?[:.,]-+(?=\D*$)/, "$1")
    .replace(/(\d) ?(?::|([^\d ,.']+)) ?(\d\d)$/, `$1${point}$3$2`)
    .match(/^(\D*?)([.,]?\d(?:[\d.,' ]*\d)?[.,]?)(\D*)$/);
  if (!parts) return null;
  let [, before, figures, after] = parts;
  if (!isOurs(before.replace(/[-+]/, "")) || !isOurs(after)) return null;
  if (/[\p{L}/]$/u.test(before) && !before.toUpperCase().includes(currency)) {
    figures = figures.replace(/^\./, "");
  }
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(figures)) {
    if (figures.includes(point)) return null;
    figures = figures.replace(/\D/, "");
  }
  const [, whole, grouping, decimal, fraction = ""] = figures.match(FIGURES) ?? [];
  if (whole === undefined || (decimal && decimal === grouping)) return null;
  const cents = Number(whole.replace(/\D/g, "") + fraction.padEnd(2, "0"));
  return before.includes("-") ? 0 - cents : cents;
}
