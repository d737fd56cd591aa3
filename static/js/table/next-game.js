// Next game follows the bar's count, which always leads to the most pressing of the other games.
import { byId, on } from "./frames.js";

on("click", ({ target }) => {
  if (target.closest("#next-game")) byId("games-awaiting")?.click();
});
