// The countdown, by the server's time.
import { asked, byId, onFrame, serverNow } from "./frames.js";
import { play, vibrate } from "./sounds.js";
import { inTrouble } from "./trouble.js";
import { say, words } from "./voice.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;
const OVERDUE_SECONDS = 2; // by then a server that keeps time has moved on
const STOPPED = "–:––";

let warnedOf = null;

/** Null unless a clock is running. The time allowed for a reveal is not counted down. */
function secondsLeft() {
  const clock = byId("clock")?.dataset;
  if (!clock || inTrouble()) return null;
  const left = Math.ceil((Number(clock.deadline) - serverNow()) / 1000);
  if (left < -OVERDUE_SECONDS) return null;
  return Math.max(0, Math.min(left, Number(clock.seconds)));
}

function tick() {
  const clock = byId("clock");
  if (!clock) return;
  const left = secondsLeft();
  const text = left === null ? STOPPED : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  const hurry = left !== null && left <= HURRY_SECONDS;
  clock.toggleAttribute("data-ui-hurry", hurry);
  if (hurry && "awaited" in asked() && warnedOf !== clock.dataset.deadline) {
    warnedOf = clock.dataset.deadline;
    say(left === HURRY_SECONDS ? words.hurry : timeInWords());
    play("hurry");
    vibrate(60);
  }
}

export function timeInWords() {
  const left = secondsLeft();
  return left === null ? words.noClock : words.timeLeft.replace("{seconds}", left);
}

onFrame(tick);
setInterval(tick, TICK_MS);
