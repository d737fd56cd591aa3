// Choosing a puzzle's card, as at a table: a tap or an arrow chooses, and only Lock in answers.
import { showLanding } from "./table/landing.js";

const cards = [...document.querySelectorAll("#hand [data-card]")];
const lock = document.getElementById("lock-in");

function choose(chosen) {
  for (const card of cards) card.setAttribute("aria-pressed", card === chosen);
  showLanding(chosen);
  lock.form.elements.card.value = chosen?.dataset.card ?? "";
  lock.disabled = !chosen;
}

for (const [at, card] of cards.entries()) {
  card.addEventListener("click", () => choose(card));
  card.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    cards.at(to).focus();
    choose(cards.at(to));
  });
}

if (lock) choose(null);
document.getElementById("verdict")?.focus({ preventScroll: true });
