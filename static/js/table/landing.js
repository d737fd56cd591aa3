// Shows on the rows, and in words, where a card of the hand would land.

/** `button` is the chosen card's, if there is one. */
export function showLanding(button, { inWords = true } = {}) {
  for (const marked of document.querySelectorAll("[data-ui-lands]")) delete marked.dataset.uiLands;
  const [how, row, cow] = button?.dataset.lands?.split(" ") ?? [];
  const preview = document.getElementById("preview");
  preview.textContent = how && inWords ? button.getAttribute("aria-description") : "";
  preview.dataset.how = cow ?? how ?? "";
  // WebKit does not notice when `:empty` changes inside `:has()`.
  preview.toggleAttribute("data-ui-said", Boolean(preview.textContent));
  const places = document.querySelector(`#rows li:nth-child(${row ?? 0}) > div`);
  if (!places) return;
  const place = places.querySelector(how === "takes" ? "u" : "i:empty");
  places.dataset.uiLands = how;
  place.dataset.uiLands = button.dataset.card;
}
