// Small wooden sounds, made on the spot.

import { settings } from "../device.js";

/** Each note: pitch in hertz, delay and length in seconds, loudness. */
const SOUNDS = {
  lift: [[620, 0, 0.04, 0.05]],
  turn: [[900, 0, 0.03, 0.06]],
  loose: [[210, 0, 0.07, 0.16]],
  tray: [[130, 0, 0.1, 0.2]],
  set: [
    [420, 0, 0.06, 0.25],
    [760, 0.012, 0.04, 0.12],
  ],
  done: [523, 659, 784, 880, 1047, 1319, 1568].map((pitch, i) => [pitch, 0.2 + i * 0.085, 0.7, 0.12]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!settings.sound || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [pitch, delay, length, loudness] of SOUNDS[name]) {
    // A struck bar rings at its pitch and, more briefly, at about four times that.
    for (const overtone of [1, 3.9]) {
      const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length / overtone];
      const tone = new OscillatorNode(audio, { frequency: pitch * overtone });
      const level = new GainNode(audio);
      level.gain.setValueAtTime(loudness / overtone, start).exponentialRampToValueAtTime(0.0005, end);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    }
  }
}
