/**
 * Polls a shared table's public state, and keeps the server's time. It needs nothing from the page.
 *
 * @typedef {object} Spin
 * @property {number} nonce
 * @property {string} server_seed_hash
 * @property {string} opens_at
 * @property {string | null} closes_at
 * @property {number} players
 * @property {Record<string, number>} stakes
 *
 * @typedef {object} ClosedSpin
 * @property {number} nonce
 * @property {number} number
 * @property {string} server_seed
 * @property {string} server_seed_hash
 * @property {string} client_seed
 * @property {string} anchor
 * @property {string} closed_at
 * @property {number} players
 * @property {Record<string, number>} stakes
 *
 * @typedef {{now: string, chain: any, next_chain: any, spin: Spin, last: ClosedSpin | null}} State
 */

const EVERY = 1000;
/** Once a spin is due. Each page adds a share of it, so that they do not all ask at one instant. */
const AT_THE_CLOSE = 250;
const PATIENCE = 5000;
const TICK = 100;
const CLOCK_READINGS = 10;

export class Feed {
  /** @type {State | null} */
  state = null;
  /** How many polls in a row have had no answer. */
  failures = 0;
  /** @type {number[]} The server's time less this page's, at the last few answers. */
  #offsets = [];
  #news = new EventTarget();
  #url;
  #timer = 0;
  #ticker = 0;
  #isAsking = false;
  /** The anchor of the chain before this one, which a cached answer may still have. */
  #ended = "";

  /**
   * @param {string} slug
   * @param {{url?: string}} [options] Another address that answers with the same state.
   */
  constructor(slug, { url = `/api/v1/shared-tables/${slug}/?totals=last` } = {}) {
    this.#url = url;
    document.addEventListener("visibilitychange", () => this.poll());
    addEventListener("online", () => this.poll());
  }

  /**
   * The server's time in milliseconds, whatever this device's clock says. The network and caches
   * only ever make a reading late, so the one that is furthest ahead is the best.
   */
  now() {
    return performance.now() + Math.max(...this.#offsets);
  }

  /** Milliseconds until one of the state's times. Infinite for a time that is not set yet. */
  until(/** @type {string | null} */ time) {
    return time ? Date.parse(time) - this.now() : Infinity;
  }

  /** @param {(state: State) => void} listener Called with each answer. */
  onState(listener) {
    this.#listen("state", listener);
  }

  /** @param {(state: State) => void} listener Called ten times a second, from the first answer on. */
  onTick(listener) {
    this.#listen("tick", listener);
  }

  start() {
    this.#ticker = setInterval(() => this.state && this.#news.dispatchEvent(new Event("tick")), TICK);
    this.poll();
  }

  stop() {
    clearInterval(this.#ticker);
    this.#ticker = 0;
  }

  /** Ask now. A hidden page asks nothing until it is shown again. */
  async poll() {
    if (this.#isAsking || !this.#ticker || document.hidden) return;
    clearTimeout(this.#timer);
    this.#isAsking = true;
    const state = await this.#ask();
    this.#isAsking = false;
    this.failures = state ? 0 : this.failures + 1;
    if (state) this.#take(state);
    const toTheClose = state ? Math.max(0, this.until(state.spin.closes_at)) : Infinity;
    const pause = toTheClose < EVERY ? toTheClose + AT_THE_CLOSE * (0.2 + Math.random()) : EVERY;
    this.#timer = setTimeout(() => this.poll(), pause);
  }

  /** @returns {Promise<State | null>} */
  async #ask() {
    try {
      // Without the cookie, it costs the site no session, and a proxy may share the answer.
      const response = await fetch(this.#url, { credentials: "omit", signal: AbortSignal.timeout(PATIENCE) });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }

  #take(/** @type {State} */ state) {
    this.#offsets = [...this.#offsets, Date.parse(state.now) - performance.now()].slice(-CLOCK_READINGS);
    const known = this.state;
    const isSameChain = known?.chain.anchor === state.chain.anchor;
    if (known && (isSameChain ? state.spin.nonce < known.spin.nonce : state.chain.anchor === this.#ended)) return;
    if (known && !isSameChain) this.#ended = known.chain.anchor;
    this.state = state;
    this.#news.dispatchEvent(new Event("state"));
  }

  /** @type {(name: string, listener: (state: State) => void) => void} */
  #listen(name, listener) {
    this.#news.addEventListener(name, () => listener(/** @type {State} */ (this.state)));
  }
}
