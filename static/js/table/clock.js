// The countdown, by the server's time.
import { asked, byId, onFrame, serverNow } from "./frames.js";
import { play, vibrate } from "./sounds.js";
import { inTrouble } from "./trouble.js";
import { say, words } from "./voice.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;
const OVERDUE_SECONDS = 2; // by then a server that keeps time has moved on
const HOUR = 3600;
const STOPPED = "–:––";

let warnedOf = null;

/** Null unless a clock is running. The time allowed for a reveal is not counted down. */
export function secondsLeft() {
  const clock = byId("clock")?.dataset;
  if (!clock || inTrouble()) return null;
  const left = Math.ceil((Number(clock.deadline) - serverNow()) / 1000);
  if (left < -OVERDUE_SECONDS) return null;
  return Math.max(0, Math.min(left, Number(clock.seconds)));
}

const isSlow = () => Number(byId("clock").dataset.seconds) > HOUR;

/** A slow clock in its largest unit, or days and hours. `unitDisplay` is "narrow" or "long". */
function inLargeUnits(seconds, unitDisplay) {
  const minutes = Math.ceil(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const parts = hours ? { day: Math.floor(hours / 24), hour: hours % 24 } : { minute: minutes || 1 };
  return Object.entries(parts)
    .filter(([, count]) => count)
    .map(([unit, count]) => count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay }))
    .join("\n");
}

const inFigures = (left) => (isSlow() ? inLargeUnits(left, "narrow") : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);

function tick() {
  const clock = byId("clock");
  if (!clock) return;
  const left = secondsLeft();
  const text = left === null ? STOPPED : inFigures(left);
  if (clock.textContent !== text) clock.textContent = text;
  const hurry = left !== null && left <= (isSlow() ? HOUR : HURRY_SECONDS);
  clock.toggleAttribute("data-ui-long", text.includes("\n"));
  clock.toggleAttribute("data-ui-hurry", hurry);
  if (hurry && !isSlow() && "awaited" in asked() && warnedOf !== clock.dataset.deadline) {
    warnedOf = clock.dataset.deadline;
    say(left === HURRY_SECONDS ? words.hurry : timeInWords());
    play("hurry");
    vibrate(60);
  }
}

export function timeInWords() {
  const left = secondsLeft();
  if (left === null) return words.noClock;
  return isSlow() ? words.longLeft.replace("{time}", inLargeUnits(left, "long")) : words.timeLeft.replace("{seconds}", left);
}

onFrame(tick);
setInterval(tick, TICK_MS);
