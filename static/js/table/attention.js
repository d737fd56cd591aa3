// Tells a player who is looking elsewhere that the table waits for them.
import { asked, on, onFrame } from "./frames.js";
import { isRevealing } from "./reveal.js";
import { play, vibrate } from "./sounds.js";
import { words } from "./voice.js";

const title = document.title;
let calledFor = asked().decision;
let news = "";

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

function entitle() {
  const reason = "awaited" in asked() ? words.awaited : news;
  document.title = reason ? `● ${reason} · ${title}` : title;
}

/** A sound, and the news in the tab's title until the visitor comes back. */
export function callBack(what) {
  play("awaited");
  vibrate(40);
  news = document.hasFocus() ? "" : what;
  entitle();
}

addEventListener("focus", () => {
  news = "";
  entitle();
});
onFrame(() => {
  entitle();
  call();
});
on("table:revealed", call);
on("table:move", () => play("lock"));
