/** Every sound is made here from oscillators and noise, so there is nothing to download. */

import { BOUNCES, STRIKES } from "./ball-path.js";
import { memory } from "./memory.js";
import { options } from "./options.js";
import { control, pressed } from "./page.js";

const keptMute = memory("localStorage", "muted");

/** @type {AudioContext | undefined} Browsers allow one only after the player has done something. */
let audio;
/** @type {AudioBuffer} */
let hiss;
/** @type {Record<string, GainNode>} One for each volume in the options. */
const buses = {};

function start() {
  if (audio) return void audio.resume();
  if (!window.AudioContext) return;
  audio = new AudioContext();
  for (const name of ["general", "winning", "game", "background"]) {
    buses[name] = new GainNode(audio, { gain: 0 });
    buses[name].connect(name === "general" ? audio.destination : buses.general);
  }
  hiss = new AudioBuffer({ length: 32_000, sampleRate: 32_000 });
  hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);
  setVolumes();

  // The room: a murmur, under a low chord whose notes swell at their own rates.
  noise(260, 0.6).connect(new GainNode(audio, { gain: 0.08 })).connect(buses.background);
  for (const frequency of [110, 164.8, 220, 277.2]) {
    const level = new GainNode(audio, { gain: 0.02 });
    tone(frequency / 2500).connect(new GainNode(audio, { gain: 0.018 })).connect(level.gain);
    tone(frequency).connect(level).connect(buses.background);
  }
}

export function setVolumes() {
  const silent = pressed(control("mute")) || document.hidden;
  for (const [name, bus] of Object.entries(buses)) {
    bus.gain.value = silent ? 0 : (options()[`${name}_volume`] / 100) ** 2;
  }
}

function tone(/** @type {number} */ frequency, at = 0, length = 0) {
  const source = new OscillatorNode(audio, { frequency });
  source.start(audio.currentTime + at);
  if (length) source.stop(audio.currentTime + at + length);
  return source;
}

function noise(/** @type {number} */ frequency, /** @type {number} */ Q, at = 0, length = 0) {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
  source.start(audio.currentTime + at);
  if (length) source.stop(audio.currentTime + at + length);
  return source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q }));
}

/** @type {(source: AudioNode, into: AudioNode, peak: number, at: number, length: number) => void} */
function strike(source, into, peak, at, length) {
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(peak, audio.currentTime + at);
  level.gain.exponentialRampToValueAtTime(0.0005, audio.currentTime + at + length);
  source.connect(level).connect(into);
}

/** @type {(pitch: number, peak: number, at?: number, into?: AudioNode) => void} */
function click(pitch, peak, at = 0, into = buses.game) {
  strike(noise(pitch, 5, at, 0.06), into, peak * 2, at, 0.06);
  strike(tone(pitch * 0.8, at, 0.04), into, peak / 4, at, 0.04);
}

const SOUNDS = {
  chip: () => [0, 0.045].forEach((at) => click(3200 + at * 14_000, 0.6 - at * 7, at)),
  landing: () => click(1100, 0.6),
  refusal: () => strike(tone(165, 0, 0.25), buses.game, 0.5, 0, 0.25),
  sweep: () => strike(noise(1500, 0.8, 0, 0.5), buses.game, 0.4, 0, 0.5),
  win: () =>
    [523.3, 659.3, 784, 1046.5].forEach((pitch, note) => {
      strike(tone(pitch, note * 0.1, 1.2), buses.winning, 0.25, note * 0.1, 1.2);
      strike(tone(pitch * 3, note * 0.1, 0.3), buses.winning, 0.04, note * 0.1, 0.3);
    }),
};

export function sound(/** @type {keyof typeof SOUNDS} */ name) {
  if (audio) SOUNDS[name]();
}

/** The ball rolling, striking and bouncing. Returns a function that cuts it short. */
export function ballSound(/** @type {number} */ seconds) {
  if (!audio || !seconds) return () => {};
  const ball = new GainNode(audio);
  ball.connect(buses.game);
  const rolls = seconds * STRIKES;
  const roll = noise(1900, 2.5, 0, rolls);
  roll.frequency.setValueAtTime(1900, audio.currentTime);
  roll.frequency.exponentialRampToValueAtTime(650, audio.currentTime + rolls);
  roll.connect(new GainNode(audio, { gain: 0.28 })).connect(ball);
  [STRIKES, ...BOUNCES].forEach((time, hop) => click(2400 - hop * 170, 0.8 - hop * 0.11, time * seconds, ball));
  return () => ball.disconnect();
}

export function toggleMute() {
  keptMute.write(!pressed(control("mute")));
  control("mute").setAttribute("aria-pressed", String(!pressed(control("mute"))));
  setVolumes();
}

export function watchSound() {
  control("mute").setAttribute("aria-pressed", String(Boolean(keptMute.read())));
  // Opening the audio device can take a while, so it waits until the first chip has been drawn.
  const soon = () => requestAnimationFrame(() => setTimeout(start));
  for (const type of ["pointerup", "keyup"]) {
    document.addEventListener(type, () => audio?.state !== "running" && soon());
  }
  document.addEventListener("visibilitychange", setVolumes);
}
