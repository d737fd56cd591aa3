// Choosing a puzzle's card, as at a table: a tap or an arrow chooses, and only Lock in answers.
import { showLanding } from "./table/landing.js";
import { shortcutFor, stepThroughHand } from "./table/shortcuts.js";

const cards = [...document.querySelectorAll("#hand [data-card]")];
const lock = document.getElementById("lock-in");

function choose(chosen) {
  for (const card of cards) card.setAttribute("aria-pressed", card === chosen);
  showLanding(chosen);
  lock.form.elements.card.value = chosen?.dataset.card ?? "";
  lock.disabled = !chosen;
}

const focus = (selector) => document.querySelector(selector)?.focus();
const SHORTCUTS = {
  c: () => focus(lock?.disabled ? "#hand [data-card]" : '#hand [aria-pressed="true"]'),
  l: () => lock?.click(),
  ...Object.fromEntries([1, 2, 3, 4].map((row) => [row, () => focus(`[data-take-row="${row}"]`)])),
};

for (const card of cards) card.addEventListener("click", () => choose(card));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target.closest("dialog[open]")) return;
  const shortcut = shortcutFor(event, SHORTCUTS);
  if (shortcut) shortcut();
  if (shortcut || stepThroughHand(event, choose)) event.preventDefault();
});

if (lock) choose(null);
document.getElementById("verdict")?.focus({ preventScroll: true });
