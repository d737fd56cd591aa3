// Reading the keyboard, at a table and at a puzzle.
import { all } from "./frames.js";
import { wants } from "./preferences.js";

/** A layout without Latin letters or plain digits has the shortcuts where an English one does. */
export function shortcutFor({ key, code, shiftKey }, shortcuts) {
  if (!wants("keys")) return null;
  const isForeign = /[^ -~]/.test(key);
  const letter = isForeign && code.match(/^Key(.)$/)?.[1].toLowerCase();
  const digit = !shiftKey && code.match(/^Digit(.)$/)?.[1];
  const mark = isForeign && shiftKey && code === "Slash" && "?";
  return shortcuts[key.toLowerCase()] ?? shortcuts[letter || digit || mark];
}

/** If the key leads to a card of the hand, `choose` gets its button and this returns true. */
export function stepThroughHand({ key, target }, choose) {
  const cards = all("#hand [data-card]");
  const from = cards.indexOf(target.closest("#hand [data-card]") ?? document.querySelector('#hand [aria-pressed="true"]'));
  const ends = target.closest("#hand") ? { Home: 0, End: -1 } : {};
  const to = { ArrowLeft: Math.max(from, 0) - 1, ArrowRight: (from + 1) % cards.length, ...ends }[key];
  if (to === undefined || !cards.length) return false;
  cards.at(to).focus();
  choose(cards.at(to));
  return true;
}
