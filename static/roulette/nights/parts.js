/** Keeps a page's parts as the server draws them. Each takes the place of the one with its id. */

const PATIENCE = 5000;

export class Parts {
  /** The hash of the last spin whose ball has landed here. The server gives no later one away. */
  landed;
  #url;
  #every;
  #onAnswer;
  #timer = 0;
  #asked = 0;
  /** @type {Map<string, string>} */
  #shown = new Map();

  /** @param {{url: string, landed: string, every: number, onAnswer?: () => void}} options */
  constructor({ url, landed, every, onAnswer }) {
    this.landed = landed;
    this.#url = url;
    this.#every = every;
    this.#onAnswer = onAnswer;
    document.addEventListener("visibilitychange", () => this.refresh());
    this.#wait();
  }

  async refresh() {
    clearTimeout(this.#timer);
    if (document.hidden) return;
    const turn = ++this.#asked;
    const markup = await this.#ask();
    if (turn !== this.#asked) return;
    for (const part of new DOMParser().parseFromString(markup, "text/html").querySelectorAll("body > [id]")) {
      // An unchanged part stays, and so keeps its focus and its animation.
      if (this.#shown.get(part.id) === part.outerHTML) continue;
      this.#shown.set(part.id, part.outerHTML);
      document.getElementById(part.id)?.replaceWith(part);
    }
    if (markup) this.#onAnswer?.();
    this.#wait();
  }

  #wait() {
    this.#timer = setTimeout(() => this.refresh(), this.#every);
  }

  async #ask() {
    try {
      const address = `${this.#url}?${new URLSearchParams({ landed: this.landed })}`;
      const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(PATIENCE) });
      return response.ok ? await response.text() : "";
    } catch {
      return "";
    }
  }
}
