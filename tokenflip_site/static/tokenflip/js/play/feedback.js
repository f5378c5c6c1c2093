// @ts-check
// Sound and vibration, for a player who has switched them on.
import { load } from "../storage.js";

/** Notes are in hertz and ring for `seconds`. A buzz alternates milliseconds on and off. */
const SIGNALS = {
  press: { notes: [392], seconds: 0.07, buzz: [8] },
  solved: { notes: [523, 784], seconds: 0.35, buzz: [40] },
  par: { notes: [523, 659, 784, 1047, 1319], seconds: 0.6, buzz: [40, 50, 40, 50, 140] },
};
const SECONDS_BETWEEN_NOTES = 0.09;
const VOLUME = 0.16;

/** @type {AudioContext | undefined} Browsers let one start only after a tap or a key. */
let audio;

/** @param {keyof typeof SIGNALS} moment */
export function giveFeedback(moment) {
  const { notes, seconds, buzz } = SIGNALS[moment];
  if (load("vibration")) navigator.vibrate?.(buzz);
  if (!load("sound")) return;
  audio ??= new AudioContext();
  // A phone suspends it while the page is out of sight.
  audio.resume();
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * SECONDS_BETWEEN_NOTES;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
