// Choosing a card. A tap on a card never plays it: only Lock in does, and only for its own turn.
import { all, asked, byId, emit, on, onFrame } from "./frames.js";
import { showLanding } from "./landing.js";

let chosen = null;
let chosenFrom = ""; // the hand that it was chosen from
let wasHalted = false;
let sent = null; // a pick that the page does not show as locked yet

export const cardButtons = () => all("#hand [data-card]");
const lockedCard = () => asked().pick ?? sent?.card ?? null;

export function choose(card) {
  if (lockedCard()) {
    const nudge = { translate: ["0", "-4px", "4px", "0"] };
    if (String(card) !== lockedCard()) byId("take-back").animate(nudge, 250);
    return;
  }
  chosen = String(card);
  draw();
  emit("table:choose", { card: Number(card) });
}

function draw() {
  const lock = byId("lock-in");
  if (!lock) return;
  const { asks } = asked();
  const locked = lockedCard();
  const card = locked ?? chosen;
  for (const button of cardButtons()) {
    button.setAttribute("aria-pressed", button.dataset.card === card);
  }
  byId("hand").toggleAttribute("data-ui-locked", Boolean(locked));
  const button = cardButtons().find((each) => each.dataset.card === card);
  showLanding(button, { inWords: asks === "card" && !locked });

  const label = lock.dataset[(asked().pick && "locked") || (sent && "sending") || "ready"];
  if (lock.textContent !== label) lock.textContent = label;
  lock.setAttribute("aria-disabled", !(asks === "card" && chosen && !locked));
  lock.form.elements.card.value = chosen ?? "";
  byId("take-back").querySelector("button").setAttribute("aria-disabled", asks !== "locked");
}

onFrame(({ fresh }) => {
  const { asks, pick, decision } = asked();
  const hand = cardButtons().map((button) => button.dataset.card).join();
  // Resume lies where Lock in does, so a double tap on it must find no card chosen.
  if (fresh || hand !== chosenFrom || (wasHalted && asks === "card")) chosen = null;
  wasHalted = asks === "paused" || asks === "covered";
  chosenFrom = hand;
  if (pick || sent?.decision !== decision) sent = null;
  chosen = pick ?? chosen;
  draw();
});

on("click", ({ target }) => {
  const button = target.closest("#hand [data-card]");
  if (button) choose(button.dataset.card);
});

on("table:move", ({ detail: move }) => {
  if (move.move === "pick") sent = move;
  draw();
});

on("table:refused", () => {
  sent = null;
  draw();
});
