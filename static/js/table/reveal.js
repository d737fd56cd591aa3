// Acts out each new turn from the server's script (games/board/reveal.py).
// A click, Escape or choosing a card skips it, and is not used up by that.
import { asked, byId, emit, isBigScreen, on, onFrame } from "./frames.js";
import { wants } from "./preferences.js";
import { play, vibrate } from "./sounds.js";
import { RevealAnimation } from "./animation.js";

const QUICK = 0.25; // of a step's time
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

let script = null;
let done = 0; // steps of the script that have begun
let animation = null;
let timer = null;
let due = 0; // when the step under way ends

export const isRevealing = () => timer !== null;

function readScript() {
  const text = byId("script")?.textContent.trim();
  return text ? JSON.parse(text) : null;
}

function clearStage() {
  clearTimeout(timer);
  animation?.close();
  animation = timer = null;
  byId("deal_scores")?.removeAttribute("data-ui-showing");
}

function finish() {
  clearStage();
  done = script?.steps.length ?? 0;
  emit("table:revealed");
}

function signal(step) {
  const [kind, , , seat] = step;
  emit("table:step", step);
  if (kind === "cover" || kind === "show") play("turn");
  if (kind === "turn" || kind === "place" || kind === "take") play(kind);
  if (kind === "take" && String(seat) === asked().seat) vibrate([90, 50, 160]);
}

function nextStep() {
  const step = script.steps[done++];
  if (!step) return finish();
  const [kind, calmMs, ...details] = step;
  const isQuick = wants("reveal") === "quick" && kind !== "scores" && !isBigScreen;
  const ms = isQuick ? calmMs * QUICK : calmMs;
  if (kind === "scores") {
    clearStage();
    byId("deal_scores").toggleAttribute("data-ui-showing", true);
  } else {
    animation[kind](ms, ...details);
    signal(step);
  }
  // A slow device catches up, so that the time it spends drawing does not lengthen the reveal.
  due = (animation ? due : performance.now()) + ms;
  timer = setTimeout(nextStep, due - performance.now());
}

function begin() {
  due = performance.now();
  const moving = wants("reveal") !== "instant" && !lessMotion.matches && !document.hidden;
  if (moving) {
    animation = new RevealAnimation(script);
    for (const [kind, , ...details] of script.steps.slice(0, done)) animation[kind](0, ...details);
  } else {
    const skipped = script.steps.slice(done).filter(([kind]) => kind !== "scores");
    const takes = skipped.filter(([kind]) => kind === "take");
    (takes.length ? takes : skipped.slice(0, 1)).forEach(signal);
    done += skipped.length;
  }
  nextStep();
}

onFrame(({ fresh, changed }) => {
  if (fresh) {
    script = readScript();
    return finish();
  }
  if (!changed.has("script")) return;
  const previous = script;
  script = readScript();
  if (!script) return finish();
  if (script.key !== previous?.key) {
    // Quick players overtake the big screen, which still has to say who took a row.
    for (const step of previous?.steps.slice(done) ?? []) emit("table:step", step);
    clearStage();
    done = 0;
  }
  // A turn that waited for a row to be chosen goes on from where it stands.
  if (animation) animation.script = script;
  else if (done < script.steps.length) begin();
});

function skip() {
  if (!isRevealing()) return;
  const ending = script.steps.length - 1;
  if (!animation || script.steps[ending][0] !== "scores") return finish();
  // Whoever skips a deal's last turn still gets to see its scores.
  clearStage();
  done = ending;
  nextStep();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#hand") && isRevealing()) finish();
  else if (!target.closest(".chat")) skip();
}, { capture: true });
on("keydown", ({ key }) => key === "Escape" && skip());
on("table:choose", () => isRevealing() && finish());

// The stand-ins are placed by pixels. A phone's address bar changes only the height, and little.
let width = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== width) skip();
  width = innerWidth;
});
