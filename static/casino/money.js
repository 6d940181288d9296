/** Amounts as the server's `money` filters write them. */

const { currency, locale } = document.documentElement.dataset;

/** @param {Intl.NumberFormatOptions} options */
function formatter(options) {
  const format = new Intl.NumberFormat(locale?.replaceAll("_", "-"), {
    style: "currency",
    currency,
    ...options,
  });
  // `|| 0` turns a negative zero into a plain one.
  return (/** @type {number} */ cents) => format.format(cents / 100 || 0).replace("-", "−");
}

/** 123450 is "$1,234.50". */
export const formatMoney = formatter({});

/** 500 is "$5", and 50 is "$0.50". */
export const formatMoneyShort = formatter({ trailingZeroDisplay: "stripIfInteger" });

/** 500 is "+$5.00". */
export const formatMoneySigned = formatter({ signDisplay: "exceptZero" });
