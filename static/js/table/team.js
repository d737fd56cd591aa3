// The team's pause before each placement, in which anyone may act.
import { all, asked, on, onFrame } from "./frames.js";

// Place next stays where it is, so the second half of a double tap would place another card.
const DOUBLE_TAP_MS = 350;

let decision = null;
let timer = null;

function allowPlacing(allowed) {
  for (const button of all("#placing button")) button.setAttribute("aria-disabled", !allowed);
}

onFrame(({ fresh }) => {
  if (decision === asked().decision) return;
  decision = asked().decision;
  clearTimeout(timer);
  allowPlacing(fresh);
  timer = setTimeout(allowPlacing, DOUBLE_TAP_MS, true);
});

on("change", ({ target }) => {
  if (!target.matches(".special-form [data-rows]")) return;
  for (const row of all("[name=row]", target.form)) {
    row.disabled = !target.dataset.rows.split(" ").includes(row.value);
    row.checked &&= !row.disabled;
  }
});

on("click", ({ target }) => {
  const button = target.closest("[data-shift]");
  if (!button) return;
  // The neighbour moves, not the card itself, which would lose the focus.
  const card = button.closest("li");
  if (button.dataset.shift > 0) card.before(card.nextElementSibling ?? "");
  else card.after(card.previousElementSibling ?? "");
  const order = all("[data-sorts]").map((each) => each.dataset.sorts).join(", ");
  button.form.elements.order.value = order;
  button.form.querySelector("[role=status]").textContent = order;
});
