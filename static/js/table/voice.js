// What a screen reader hears: one announcement a turn, and whatever a key asks for.
import { asked, byId, onFrame } from "./frames.js";

const KEPT_MS = 15000;
// Asking for a card goes without saying after a turn; these do not.
const WORTH_SAYING = new Set(["row", "draft", "team", "covered", "paused", "deserted"]);

export const words = byId("voice").dataset;
export const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

/** A new element each time, so that the same words are spoken again. */
export function say(text) {
  if (!text) return;
  const line = Object.assign(document.createElement("p"), { textContent: text });
  byId("voice").replaceChildren(line);
  setTimeout(() => line.remove(), KEPT_MS);
}

let lastTurn = null;
let lastAsked = {};
let opened = false;

onFrame(({ fresh }) => {
  const announcement = document.querySelector("#announcement [data-turn]");
  const turn = announcement?.dataset.turn ?? (fresh ? null : lastTurn);
  const { asks, decision } = asked();
  const isNewQuestion = asks !== lastAsked.asks || (asks === "team" && decision !== lastAsked.decision);
  const resumed = ["paused", "covered"].includes(lastAsked.asks);
  const prompts = fresh || (isNewQuestion && (WORTH_SAYING.has(asks) || resumed));
  const sentences = [
    turn !== lastTurn && !fresh && textOf(announcement),
    prompts && asks === "team" && [...byId("played").querySelectorAll("li")].map(playedInWords).join(" "),
    prompts && textOf(document.querySelector("#prompt [data-asks]")),
  ];
  if (opened) say(sentences.filter(Boolean).join(" "));
  [lastTurn, lastAsked, opened] = [turn, { asks, decision }, true];
});

export function playedInWords(item) {
  return `${textOf(item.querySelector("b"))}: ${textOf(item.querySelector(".card"))}.`;
}
