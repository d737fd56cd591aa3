// Steps from one decision of a review to another without loading the page again.

async function show(link) {
  const url = new URL(link.href);
  url.hash = "";
  await htmx.ajax("GET", url.href, { target: "#moment", swap: "outerHTML" });
  history.replaceState(null, "", url);
  for (const other of document.querySelectorAll(".review-strip a")) {
    other.ariaCurrent = other.href === link.href ? "true" : null;
  }
  // Focus stays on a step button for as long as there is one, so that Enter steps on.
  const focus = document.getElementById(link.id) ?? document.getElementById("moment-title");
  focus.focus({ preventScroll: true });
  document.getElementById("moment").scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-moment]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  show(link);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (event.target.closest("input, select, textarea, [role=region]")) return;
  const id = { ArrowLeft: "step-left", ArrowRight: "step-right" }[event.key];
  document.getElementById(id)?.click();
});
