// Whoever is typing goes on for a while after the table has taken their text box away.
// Those keys are dropped, so that they never become a move.
import { toast } from "../site/toast.js";
import { on } from "./frames.js";

const TEXT_BOX = "textarea, input:not([type=radio], [type=checkbox])";
const MOVES_ON = ["Escape", "Tab"];

let typing = false;

export const isTyping = () => typing;

on("focusin", ({ target }) => {
  if (target.id !== "main") typing = target.matches(TEXT_BOX);
});
on("input", ({ target }) => { typing = target.matches(TEXT_BOX); });
on("click", ({ target }) => { typing = target.matches(TEXT_BOX); });
on("submit", () => { typing = false; });

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey } = event;
  const words = document.querySelector("[data-interrupted]")?.dataset.interrupted;
  if (!typing || !words || target.matches(TEXT_BOX) || ctrlKey || metaKey) return;
  if (MOVES_ON.includes(key)) {
    typing = false;
    return;
  }
  event.stopPropagation();
  toast(words);
}, { capture: true });
