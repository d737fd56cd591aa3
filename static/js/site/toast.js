const SHORTEST_MS = 5000;
const MS_PER_LETTER = 70;
const MOST_AT_ONCE = 3;

/** Show a short message over the page, and have screen readers say it. Returns its element. */
export function toast(text) {
  const region = document.getElementById("toasts");
  for (const shown of [...region.children]) {
    if (shown.textContent === text) shown.remove();
  }
  while (region.children.length >= MOST_AT_ONCE) region.firstElementChild.remove();

  const note = document.createElement("p");
  note.className = "toast";
  note.textContent = text;
  note.addEventListener("click", () => note.remove());
  region.append(note);
  setTimeout(() => note.remove(), Math.max(SHORTEST_MS, text.length * MS_PER_LETTER));
  return note;
}
