// Quiet sounds, made on the spot, and vibration.
import { on } from "./frames.js";
import { wants } from "./preferences.js";

const VOLUME = 0.07;
// Notes as [start in seconds, length, hertz, hertz at the end].
const TUNES = {
  lock: [[0, 0.07, 520, 660]],
  turn: [[0, 0.12, 300, 620]],
  place: [[0, 0.06, 240, 150]],
  take: [[0, 0.16, 130, 165], [0.12, 0.4, 165, 98]],
  awaited: [[0, 0.12, 660], [0.12, 0.2, 880]],
  hurry: [[0, 0.08, 880], [0.16, 0.08, 880]],
  chat: [[0, 0.08, 990]],
  end: [[0, 0.15, 523], [0.13, 0.15, 659], [0.26, 0.15, 784], [0.39, 0.45, 1047]],
};

let audio = null;
let touched = false;

// Browsers allow neither before the visitor has touched the page.
function allow({ isTrusted }) {
  touched ||= isTrusted;
  if (touched) wake();
}

/** Some browsers also count a tap on the page before, such as the one that created the table. */
export function wake() {
  if (!wants("sound")) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

on("click", allow);
on("change", allow);
on("keyup", allow);

export function play(name) {
  if (audio?.state !== "running" || !wants("sound")) return;
  for (const [delay, length, from, to = from] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    level.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(VOLUME, start + 0.01)
      .exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function vibrate(pattern) {
  if (touched && wants("vibration")) navigator.vibrate?.(pattern);
}
