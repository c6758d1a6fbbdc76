// A few brief tones, made on the spot, and the vibration that goes with them.

import { stored } from "../net/identity.js";

const TUNES = {
  countdown: [440],
  go: [880],
  pickup: [660, 990],
  jump: [392, 587, 1175],
  notYet: [180, 150],
  bump: [110],
  finish: [523, 659, 784, 1047],
  medal: [784, 988, 1175, 1568, 1175, 1568],
};
/** @type {Partial<Record<keyof typeof TUNES, number[]>>} Milliseconds on, off, on. */
const VIBRATIONS = {
  go: [40],
  pickup: [15],
  jump: [10, 30, 10],
  notYet: [30, 40, 30],
  bump: [12],
  finish: [40, 50, 40, 50, 90],
};
const NOTE_SECONDS = 0.09;
const muted = stored("localStorage", "muted");
/** @type {AudioContext | undefined} */
let speaker;

/** @param {HTMLElement} control */
export function offerSoundSwitch(control) {
  const show = () => control.setAttribute("aria-pressed", String(!muted.get()));
  control.onclick = () => {
    muted.set(muted.get() ? null : "yes");
    show();
    play("countdown");
  };
  show();
  // A browser lets sound begin only from a press.
  for (const press of ["click", "touchend", "keyup"])
    addEventListener(press, () => muted.get() || (speaker ??= new AudioContext()).resume());
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (muted.get() || speaker?.state !== "running") return;
  const vibration = VIBRATIONS[tune];
  if (vibration) navigator.vibrate?.(vibration);
  for (const [index, pitch] of TUNES[tune].entries()) {
    const at = speaker.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [speaker.createOscillator(), speaker.createGain()];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(speaker.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  }
}
