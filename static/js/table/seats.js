// Marks the viewer's own seat, and who is awaited or has locked in.
import { all, asked, onFrame } from "./frames.js";

export const seatElements = () => all("#seats li");

onFrame(() => {
  const awaited = document.querySelector("#waiting [data-seats]")?.dataset.seats.split(" ") ?? [];
  const { seat: own, phase } = asked();
  seatElements().forEach((seat, index) => {
    const number = String(index + 1);
    const resting = phase === "card" ? "ready" : "";
    seat.dataset.uiState = awaited.includes(number) ? "awaited" : resting;
    seat.toggleAttribute("data-ui-own", number === own);
  });
  all("#open_hands dt").forEach((name, index) => name.toggleAttribute("data-ui-own", String(index + 1) === own));
});
