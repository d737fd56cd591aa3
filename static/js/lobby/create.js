// A preset fills in the fields under "More options", so that a host can go on from there.
const form = document.getElementById("create-table");
const presets = JSON.parse(document.getElementById("preset-fields").textContent);
const fields = form.elements;
const RATED_CLOCK = "60";

function fillFrom(preset) {
  for (const [name, value] of Object.entries(presets[preset])) {
    fields[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  fields.filled_from.value = preset;
}

// Capturing, so that the preview is asked for with the fields as they end up.
document.addEventListener("change", ({ target }) => {
  if (target.name === "preset") fillFrom(target.value);
  if (target === fields.rated && target.checked) {
    fields.hints.checked = false;
    fields.clock.value ||= RATED_CLOCK;
  }
}, { capture: true });

// A browser cannot point at a wrong field while it is folded away.
form.addEventListener("invalid", ({ target }) => {
  target.closest("details")?.setAttribute("open", "");
}, { capture: true });

if (fields.filled_from.value !== fields.preset.value) fillFrom(fields.preset.value);
