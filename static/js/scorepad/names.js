// Shows one more field than there are names, and lets Enter go on to it.
const FEWEST_SHOWN = 3;
const form = document.getElementById("new-pad");
const fields = [...form.querySelectorAll(".pad-name input")];

function draw() {
  const used = fields.findLastIndex((field) => field.value) + 1;
  for (const [index, field] of fields.entries()) {
    const line = field.parentElement;
    line.hidden = index >= FEWEST_SHOWN && index > used && field !== document.activeElement;
    line.querySelector(".avatar").textContent = [...field.value.trim()][0]?.toUpperCase() ?? "";
  }
}

form.addEventListener("input", draw);
form.addEventListener("keydown", (event) => {
  const index = fields.indexOf(event.target);
  if (event.key !== "Enter" || event.isComposing || index < 0 || !event.target.value || !fields[index + 1]) return;
  event.preventDefault();
  fields[index + 1].focus();
});
draw();
