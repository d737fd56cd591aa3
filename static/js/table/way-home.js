// At an arranged table, the results lead back to the event by themselves.
import { byId, on, onFrame } from "./frames.js";
import { isRevealing } from "./reveal.js";

const LOOK_MS = 8000;

let timer = null;
let isStaying = false;

function update() {
  if (!byId("way-home")) return;
  byId("way-home").toggleAttribute("data-ui-staying", isStaying);
  if (isStaying || isRevealing()) return;
  // Replaced, or the browser's Back would lead here and straight on again.
  timer ??= setTimeout(() => location.replace(byId("go-home").href), LOOK_MS);
}

onFrame(update);
on("table:revealed", update);
on("click", ({ target }) => {
  if (!target.closest("#stay")) return;
  isStaying = true;
  clearTimeout(timer);
  update();
  byId("go-home").focus();
});
