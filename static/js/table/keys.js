// The keyboard: arrows in the hand, shortcuts, and focus that is never left on nothing.
import { timeInWords } from "./clock.js";
import { all, asked, byId, isShown, on, onFrame } from "./frames.js";
import { cardButtons, choose } from "./hand.js";
import { seatElements } from "./seats.js";
import { shortcutFor, stepThroughHand } from "./shortcuts.js";
import { isTyping } from "./typing.js";
import { playedInWords, say, textOf } from "./voice.js";

const read = (selector) => all(selector).map(textOf).join(" ");
const first = (...selectors) => selectors.map((selector) => document.querySelector(selector)).find(Boolean);
const currentCard = () => first("#pool :checked", "#pool input", '#hand [aria-pressed="true"]', "#hand [data-card]");
const readRows = (which = "") => asked().phase !== "draft" && say(read(`#rows li${which} > span`));
/** Lock in, or whatever stands in its place. */
const mainButton = () => all(".play-own .btn-gold").find(isShown);

function seatInWords(seat) {
  const heads = seat.querySelector(".heads").getAttribute("aria-label");
  return `${[textOf(seat.querySelector("b")), heads, textOf(seat.querySelector("small"))].filter(Boolean).join(", ")}.`;
}

function goToRow(row) {
  const button = document.querySelector(`[data-take-row="${row}"]`);
  if (button) button.focus();
  else readRows(`:nth-child(${row})`);
}

const SHORTCUTS = {
  r: () => readRows(),
  h: () => say(document.querySelector("#hand [data-words]")?.dataset.words),
  s: () => say(seatElements().map(seatInWords).join(" ")),
  t: () => say(`${timeInWords()} ${read("#waiting")} ${read("#progress b")}`),
  p: () => say(read("#log li") || all("#played li").map(playedInWords).join(" ")),
  c: () => currentCard()?.focus(),
  l: () => mainButton()?.click(),
  b: () => document.querySelector("#take-back button")?.click(),
  i: () => byId("ask-hint")?.click(),
  "?": () => byId("keys-dialog")?.showModal(),
  ...Object.fromEntries([1, 2, 3, 4].map((row) => [row, () => goToRow(row)])),
};

on("keydown", (event) => {
  const { target, ctrlKey, altKey, metaKey } = event;
  const isElsewhere = target.closest("dialog[open], .chat");
  if (ctrlKey || altKey || metaKey || isElsewhere || event.defaultPrevented || !byId("rows")) return;
  const shortcut = shortcutFor(event, SHORTCUTS);
  if (shortcut) shortcut();
  // The draft's cards are radio buttons, which have the arrows for themselves.
  if (shortcut || (!byId("pool").firstChild && stepThroughHand(event, (card) => choose(card.dataset.card)))) event.preventDefault();
});

let focused = null;
let placeInHand = -1;

on("table:before-frame", () => {
  focused = document.activeElement;
  placeInHand = cardButtons().indexOf(focused);
});

function rescueFocus() {
  const isGone = focused && focused !== document.body && !isShown(focused);
  if (!isGone || ![focused, document.body].includes(document.activeElement)) return;
  const cards = cardButtons();
  const card = cards[Math.min(placeInHand, cards.length - 1)] ?? currentCard();
  const control = isTyping() ? null : card ?? mainButton();
  const heir = byId("results-title") ?? control ?? byId("main");
  heir.focus({ preventScroll: true });
}

// After every other module has had its turn with the frame.
onFrame(() => queueMicrotask(rescueFocus));
