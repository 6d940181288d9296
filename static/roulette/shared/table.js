/** Starts a shared table: the ordinary one, with the server in the croupier's place. */

import "../table/table.js";

import { keepState } from "../../fairness/shared/witness.js";
import { watchProof } from "../../fairness/shared/window.js";
import { facts, find, on } from "../table/page.js";
import { showCountdown } from "./countdown.js";
import { Feed } from "./feed.js";
import { playAlong } from "./game.js";

const feed = new Feed(facts.slug);

feed.onState((state) => keepState(facts.slug, state));
watchProof();
playAlong(feed);
showCountdown(find("[data-countdown]"), feed);
// The window opens just after the event.
on("interrupt", () => queueMicrotask(() => find("[data-window=disconnected]").open && feed.stop()));
feed.start();
