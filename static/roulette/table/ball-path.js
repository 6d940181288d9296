/**
 * The choreography of a spin, worked backwards from the pocket that was drawn. Angles are degrees
 * clockwise from 12 o'clock, radii are in the wheel's 400 units, and time runs from 0 to 1.
 */

const [TRACK, DEFLECTOR, POCKET, BALL] = [177, 160, 110, 13];
const FRAMES = 180;

/** When the ball leaves the track, strikes a deflector, and has stopped bouncing. */
export const [DROPS, STRIKES, SETTLES] = [0.5, 0.62, 0.86];

/** Each hop after the deflector: when it ends, as a share of the bouncing, and its height. */
const HOPS = [[0.2, 0], [0.52, 26], [0.76, 13], [0.91, 6], [1, 2]];
export const BOUNCES = HOPS.map(([end]) => STRIKES + end * (SETTLES - STRIKES));

const modulo = (/** @type {number} */ angle, turn = 360) => ((angle % turn) + turn) % turn;

function radiusAt(/** @type {number} */ time) {
  if (time < 0.06) return TRACK - (TRACK - POCKET) * (1 - time / 0.06) ** 2;
  if (time < DROPS) return TRACK;
  if (time < STRIKES) return TRACK - (TRACK - DEFLECTOR) * ((time - DROPS) / (STRIKES - DROPS)) ** 2;
  const hop = BOUNCES.findIndex((end) => time < end);
  if (hop < 0) return POCKET;
  const start = BOUNCES[hop - 1] ?? STRIKES;
  const through = (time - start) / (BOUNCES[hop] - start);
  if (hop === 0) return DEFLECTOR - (DEFLECTOR - POCKET) * through ** 1.4;
  return POCKET + HOPS[hop][1] * 4 * through * (1 - through);
}

/**
 * @param {{from: number, to: number, seconds: number}} spin The rotor's angle before and after.
 * @returns {{rotor: Keyframe[], ball: Keyframe[]}}
 */
export function choreograph({ from, to, seconds }) {
  const travel = 360 * Math.round(seconds / 5) + 180 + modulo(to - from - 180);
  const rotorAt = (/** @type {number} */ time) => from + travel * (1 - (1 - time) ** 1.9);
  // The pocket ends under the marker, so it is always as far from there as the rotor has to go.
  const pocketAt = (/** @type {number} */ time) => rotorAt(time) - rotorAt(1);

  // The ball runs on over some pockets after the strike, which has to be at a deflector.
  const overrun = 90 + modulo(22.5 - pocketAt(STRIKES) - 90, 45);
  const strike = pocketAt(STRIKES) + overrun;
  const run = 360 * Math.round(seconds * 0.65) + modulo(-strike);

  const angleAt = (/** @type {number} */ time) => {
    if (time < STRIKES) {
      const left = 1 - time / STRIKES;
      return strike + run * (0.42 * left + 0.58 * left ** 2);
    }
    const left = Math.max(0, (SETTLES - time) / (SETTLES - STRIKES));
    return pocketAt(time) + overrun * left ** 2.2;
  };

  const times = Array.from({ length: FRAMES + 1 }, (_, frame) => frame / FRAMES);
  return {
    rotor: times.map((time) => ({ transform: `rotate(${rotorAt(time)}deg)` })),
    ball: times.map((time) => ({
      transform: `rotate(${angleAt(time)}deg) translateY(${(-100 * radiusAt(time)) / BALL}%)`,
    })),
  };
}
