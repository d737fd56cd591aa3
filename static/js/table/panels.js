// What lies beside the table: the drawer on small screens, the dialogs, and earlier turns.
import { all, byId, on, onFrame } from "./frames.js";

const EARLIER_TURNS = 10;

export function openDrawer(name) {
  const side = byId("side");
  const opener = document.querySelector('[data-drawer][aria-expanded="true"]');
  if (name) side.dataset.uiOpen = name;
  else delete side.dataset.uiOpen;
  for (const button of all("[data-drawer][aria-expanded]")) {
    button.setAttribute("aria-expanded", button.dataset.drawer === name);
  }
  if (name === "chat") byId("unread").hidden = true;
  (name ? side.querySelector(".drawer-close") : opener)?.focus();
}

const openName = () => byId("side")?.dataset.uiOpen;

on("click", ({ target }) => {
  const name = target.closest("[data-drawer]")?.dataset.drawer;
  if (name !== undefined) openDrawer(name === openName() ? "" : name);
  else if (openName() && !target.closest("#side")) openDrawer("");
  // A refusal's toast would lie behind an open dialog.
  if (target.closest("[hx-post], [data-opens]")) target.closest(".table-dialog")?.close();
});

on("keydown", ({ key }) => key === "Escape" && openName() && openDrawer(""));

// The drawer covers the hand, so it gives way when the keyboard goes there.
on("focusin", ({ target }) => {
  if (!openName() || !target.closest(".play-own, .play-board")) return;
  openDrawer("");
  target.focus();
});

let latestTurn = null;

onFrame(({ fresh }) => {
  const turn = document.querySelector("#log [data-turn]");
  const earlier = byId("earlier-turns");
  if (!fresh && earlier && latestTurn && latestTurn.dataset.turn !== turn?.dataset.turn) {
    earlier.prepend(latestTurn);
    earlier.children[EARLIER_TURNS]?.remove();
  }
  latestTurn = turn?.cloneNode(true);
});
