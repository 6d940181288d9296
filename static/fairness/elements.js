/** Builds the verifiers' output. Strings become text nodes, so markup in a seed stays text. */

import { gettext } from "../casino/words.js";

/**
 * @param {string} tag With its classes, as "p.alert.error".
 * @param {...(Node | string | false)} children
 */
export function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

/** @param {(Node | string)[]} items @param {number} [most] The rest are only counted. */
export function bulletList(items, most = Infinity) {
  const list = element("ul");
  for (const item of items.slice(0, most)) list.append(element("li", item));
  if (items.length > most) list.append(element("li", gettext("… and %(rest)s more.", { rest: items.length - most })));
  return list;
}

/** "1 spin", "1,212 spins". */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
