// Turns the pages of lists that are too long for the screen. Pushes leave `data-ui-…` alone.
import { keepAwake } from "../site/awake.js";

const PAGE_MS = 8000;

const hold = document.getElementById("screen-hold");

function turn(by) {
  for (const list of document.querySelectorAll(".hall-pages")) {
    const pages = [...list.children];
    const now = Math.max(0, pages.findIndex((page) => page.hasAttribute("data-ui-shown")));
    const shown = pages.at((now + by) % pages.length);
    for (const page of pages) page.toggleAttribute("data-ui-shown", page === shown);
  }
}

setInterval(() => hold.checked || turn(1), PAGE_MS);

document.addEventListener("keydown", ({ key }) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
  if (by) turn(by);
});

keepAwake();
