// Tells a player who is looking elsewhere that the table waits for them.
import { asked, on, onFrame } from "./frames.js";
import { isRevealing } from "./reveal.js";
import { play, vibrate } from "./sounds.js";
import { words } from "./voice.js";

const title = document.title;
let calledFor = asked().decision;

function call() {
  const now = asked();
  if (isRevealing() || now.decision === calledFor) return;
  if (now.asks === "over") play("end");
  else if ("awaited" in now) {
    play("awaited");
    vibrate(40);
  } else return;
  calledFor = now.decision;
}

onFrame(() => {
  document.title = "awaited" in asked() ? `● ${words.awaited} · ${title}` : title;
  call();
});
on("table:revealed", call);
on("table:move", () => play("lock"));
