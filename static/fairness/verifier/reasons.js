/** Why chips were refunded, dropped or turned away, in words. In English these spell the code. */

import { gettext_lazy } from "../sentences.js";

const REASONS = [
  gettext_lazy("above spot maximum"),
  gettext_lazy("above table maximum"),
  gettext_lazy("account closed"),
  gettext_lazy("below minimum"),
  gettext_lazy("busy"),
  gettext_lazy("conflicting bets"),
  gettext_lazy("email unverified"),
  gettext_lazy("forbidden"),
  gettext_lazy("identity unverified"),
  gettext_lazy("insufficient funds"),
  gettext_lazy("loss limit"),
  gettext_lazy("night not started"),
  gettext_lazy("night over"),
  gettext_lazy("night paused"),
  gettext_lazy("no more bets"),
  gettext_lazy("not a guest"),
  gettext_lazy("not enough chips"),
  gettext_lazy("not signed in"),
  gettext_lazy("reality check due"),
  gettext_lazy("seeds retired"),
  gettext_lazy("self excluded"),
  gettext_lazy("self exclusion"),
  gettext_lazy("slip elsewhere"),
  gettext_lazy("suspended"),
  gettext_lazy("table closed"),
  gettext_lazy("table retired"),
  gettext_lazy("terms due"),
  gettext_lazy("throttled"),
  gettext_lazy("time limit"),
  gettext_lazy("timed out"),
  gettext_lazy("too fast"),
  gettext_lazy("too many spots"),
  gettext_lazy("under review"),
  gettext_lazy("wager limit"),
];

/** @param {string} code Any other is quoted, as a receipt may hold anything. */
export function reasonOf(code) {
  const english = code.replaceAll("_", " ");
  return REASONS.find((reason) => reason.english === english) ?? english;
}
