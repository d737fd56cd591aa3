// The Flip box follows the chosen card, and is cleared for each new turn.
import { asked, byId, on, onFrame } from "./frames.js";

let decision = null;

function draw() {
  const box = document.querySelector("[data-flippable]");
  if (!box) return;
  const card = byId("pick").elements.card.value;
  box.disabled = !box.dataset.flippable.split(" ").includes(card);
  if (box.disabled || decision !== asked().decision) box.checked = false;
  decision = asked().decision;
  const label = box.nextElementSibling;
  const value = Number([...card].reverse().join(""));
  label.textContent = box.disabled ? label.dataset.idle : box.dataset.words.replace("{value}", value);
}

onFrame(draw);
on("table:choose", draw);
