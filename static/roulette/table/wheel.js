/** Turns a wheel drawn by the `{% wheel %}` tag. It needs nothing else from the table. */

import { choreograph } from "./ball-path.js";

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Wheel {
  /** @type {Animation[]} */
  #moving = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.rotor = element.querySelector(".wheel-rotor");
    this.ball = element.querySelector("[data-ball]");
    // Read from the drawing, so that the ball cannot go to one pocket while another is shown.
    this.numbers = Array.from(element.querySelectorAll("[data-pocket]"), (p) => +p.dataset.pocket);
    // The server turned the SVG itself, for browsers without scripts.
    element.querySelector("[data-turn]").removeAttribute("transform");
    this.#rest(Number(element.dataset.rests ?? 0));
  }

  /**
   * Resolves when the ball is at rest in the number's pocket, under the marker.
   * @param {number} number
   * @param {number} seconds
   */
  async spinTo(number, seconds) {
    if (seconds) {
      const still = reducedMotion();
      const frames = choreograph({ from: this.angle, to: this.#angleOf(number), seconds });
      const timing = { duration: seconds * 1000, fill: "forwards" };
      delete this.element.dataset.rests;
      this.element.classList.add("turning");
      this.#moving = [
        this.rotor.animate(still ? null : frames.rotor, timing),
        this.ball.animate(still ? { opacity: [0, 0] } : frames.ball, timing),
      ];
      await Promise.allSettled(this.#moving.map((motion) => motion.finished));
    }
    this.#rest(number);
    this.element.dataset.rests = number;
    this.element.classList.remove("turning");
    for (const motion of this.#moving.splice(0)) motion.cancel();
  }

  skip() {
    for (const motion of this.#moving) motion.finish();
  }

  #angleOf(/** @type {number} */ number) {
    return (-360 * this.numbers.indexOf(number)) / this.numbers.length;
  }

  #rest(/** @type {number} */ number) {
    this.angle = this.#angleOf(number);
    this.rotor.style.transform = `rotate(${this.angle}deg)`;
  }
}
