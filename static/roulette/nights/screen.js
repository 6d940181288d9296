/** The big screen. The wheel and the countdown follow the table's feed, and the server draws the rest. */

import { gettext } from "../../casino/words.js";
import { followBall } from "../shared/ball.js";
import { showCountdown } from "../shared/countdown.js";
import { Feed } from "../shared/feed.js";
import { Wheel } from "../table/wheel.js";
import { Parts } from "./parts.js";

const EVERY = 2000;
const FAILURES_TO_TELL = 3;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const stage = find("[data-screen]");
const { screen: slug = "", url = "", landed = "" } = stage.dataset;
const feed = new Feed(slug);
const parts = new Parts({ url, landed, every: EVERY });
const call = find("#call");
let stakes = "";

showCountdown(find("[data-countdown]"), feed);

followBall(feed, new Wheel(find("[data-wheel]")), {
  shown: landed || undefined,
  onLand({ server_seed_hash }) {
    parts.landed = server_seed_hash;
    parts.refresh();
  },
});

feed.onState(({ spin }) => {
  const before = stakes;
  stakes = JSON.stringify(spin.stakes);
  if (before && before !== stakes) parts.refresh();
});

feed.onTick(({ spin }) => {
  const isOpen = feed.until(spin.opens_at) <= 0 && feed.until(spin.closes_at) > 0;
  const words = isOpen ? gettext("Place your bets") : gettext("No more bets");
  const isCutOff = call.toggleAttribute("data-cut-off", feed.failures >= FAILURES_TO_TELL);
  const said = isCutOff ? gettext("Reconnecting…") : words;
  if (call.textContent !== said) call.textContent = said;
});

feed.start();

// Nobody touches the projector's computer, which would soon blank its screen.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

find("[data-action=full-screen]").addEventListener("click", () => document.documentElement.requestFullscreen());
