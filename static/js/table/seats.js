// Marks the viewer's own seat, and who is awaited or has locked in.
// Everyone gets the same seats and the same line of who is awaited, so "you" is said here.
import { all, asked, onFrame } from "./frames.js";
import { words } from "./voice.js";

const MOST_NAMED = 3;
const wide = matchMedia("(min-width: 64rem)");

export const seatElements = () => all("#seats li");

function yourMove(others) {
  if (!others.length) return words.onlyYourMove;
  if (others.length > MOST_NAMED) return words.yourMove;
  const labels = others.map((seat) => seatElements()[seat - 1].querySelector("b"));
  const names = labels.map((label) => (!wide.matches && label.dataset.short) || label.textContent);
  return words.yourMoveToo.replace("{names}", () => names.join(", "));
}

function draw() {
  const waiting = document.querySelector("#waiting [data-seats]");
  const awaited = waiting?.dataset.seats.split(" ") ?? [];
  const { seat: own, phase } = asked();
  if (awaited.includes(own)) waiting.textContent = yourMove(awaited.filter((seat) => seat !== own));
  waiting?.toggleAttribute("data-ui-own", awaited.includes(own));
  seatElements().forEach((seat, index) => {
    const number = String(index + 1);
    const resting = phase === "card" ? "ready" : "";
    seat.dataset.uiState = awaited.includes(number) ? "awaited" : resting;
    seat.toggleAttribute("data-ui-own", number === own);
  });
  all("#open_hands dt").forEach((name, index) => name.toggleAttribute("data-ui-own", String(index + 1) === own));
}

onFrame(draw);
wide.addEventListener("change", draw);
