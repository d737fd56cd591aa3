// Choosing a card, and playing it: by Lock in, or after a moment in which it can be taken back.
import { secondsLeft } from "./clock.js";
import { all, asked, byId, emit, on, onFrame } from "./frames.js";
import { showLanding } from "./landing.js";
import { wants } from "./preferences.js";
import { isRevealing } from "./reveal.js";

// Bots have chosen long before, so without this wait there would be nothing to take back.
const TAKE_BACK_MS = 800;
const LAST_CARD_MS = 400;
const DOUBLE_TAP_MS = 400;
const NO_WAIT_SECONDS = 3; // left on the clock

let chosen = null;
let chosenFrom = ""; // the hand that it was chosen from
let wasHalted = false;
let sent = null; // a pick that the page does not show as locked yet
let leaving = null; // the timer of a chosen card that is about to play itself
let question = null;
let lastTapOrChange = -Infinity;
let lastCardPlayedFor = null; // once a decision, so that taking it back holds

export const cardButtons = () => all("#hand [data-card]");
const lockedCard = () => asked().pick ?? sent?.card ?? null;
const mayPlay = () => asked().asks === "card" && !lockedCard();
const mayFlip = (card) => document.querySelector(`[data-flippable~="${card}"]`);

export function choose(card) {
  if (lockedCard()) {
    const nudge = { translate: ["0", "-4px", "4px", "0"] };
    if (String(card) !== lockedCard()) byId("take-back").animate(nudge, 250);
    return;
  }
  holdBack();
  chosen = String(card);
  draw();
  emit("table:choose", { card: Number(card) });
}

function holdBack() {
  clearTimeout(leaving);
  leaving = null;
}

function playNow() {
  holdBack();
  byId("pick").requestSubmit(byId("lock-in"));
}

function playIn(ms) {
  if ((secondsLeft() ?? Infinity) <= NO_WAIT_SECONDS) return playNow();
  leaving = setTimeout(playNow, ms);
  byId("lock-in").style.setProperty("--wait", `${ms}ms`);
  draw();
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
  lock.setAttribute("aria-disabled", !(chosen && mayPlay()));
  lock.toggleAttribute("data-ui-leaving", Boolean(leaving));
  lock.form.elements.card.value = chosen ?? "";
  byId("take-back").querySelector("button").setAttribute("aria-disabled", asks !== "locked" && !leaving);
}

function playLastCard() {
  const [card, ...others] = cardButtons().map((button) => button.dataset.card);
  const isForced = card && !others.length && mayPlay() && !mayFlip(card);
  const hasLesson = byId("coach");
  if (!isForced || !wants("lastCard") || hasLesson || isRevealing()) return;
  if (lastCardPlayedFor === asked().decision) return;
  lastCardPlayedFor = asked().decision;
  choose(card);
  playIn(LAST_CARD_MS);
}

onFrame(({ fresh }) => {
  const { asks, pick, decision } = asked();
  const hand = cardButtons().map((button) => button.dataset.card).join();
  // Resume lies where Lock in does, so a double tap on it must find no card chosen.
  if (fresh || hand !== chosenFrom || (wasHalted && asks === "card")) chosen = null;
  if (question !== `${decision} ${asks}`) {
    holdBack();
    if (question) lastTapOrChange = performance.now();
  }
  question = `${decision} ${asks}`;
  wasHalted = asks === "paused" || asks === "covered";
  chosenFrom = hand;
  if (pick || sent?.decision !== decision) sent = null;
  chosen = pick ?? chosen;
  draw();
  playLastCard();
});

// A tap that comes hard upon another, or upon a new turn, may have been meant for what was
// there before. It never plays a card, and neither does one that only cuts a reveal short.
let endsReveal = false;
addEventListener("click", () => { endsReveal = isRevealing(); }, { capture: true });

on("click", (event) => {
  const isHasty = performance.now() - lastTapOrChange < DOUBLE_TAP_MS;
  lastTapOrChange = performance.now();
  if (leaving && event.target.closest("#take-back button")) {
    event.preventDefault(); // the server has not heard of the card
    holdBack();
    chosen = null;
    return draw();
  }
  const card = event.target.closest("#hand [data-card]")?.dataset.card;
  if (!card || (leaving && (isHasty || card === chosen))) return;
  choose(card);
  if (wants("oneTap") && mayPlay() && !mayFlip(card) && !isHasty && !endsReveal) playIn(TAKE_BACK_MS);
});

on("table:move", ({ detail: move }) => {
  holdBack();
  if (move.move === "pick") sent = move;
  draw();
});

on("table:refused", () => {
  sent = null;
  draw();
});

on("table:revealed", () => queueMicrotask(playLastCard));
on("table:preference", playLastCard);
// A phone that is put away stops its timers.
on("visibilitychange", () => leaving && playNow());
