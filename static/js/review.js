// Steps from one decision of a review to another without loading the page again.

async function show(link) {
  const url = new URL(link.href);
  url.hash = "";
  const before = document.getElementById("moment");
  await htmx.ajax("GET", url.href, { target: before, swap: "outerHTML" });
  const moment = document.getElementById("moment");
  if (moment === before) return; // The site's own script has said what went wrong.
  history.replaceState(null, "", url);
  // Focus stays on a step button or a deal for as long as there is one, so that Enter steps on.
  const focus = document.getElementById(link.id) ?? document.getElementById("moment-title");
  focus.focus({ preventScroll: true });
  const shown = focus.closest("#decisions") ?? moment;
  shown.scrollIntoView({ block: "nearest" });
  // A decision can be taller than a phone, and its answer stands at the top.
  if (shown === moment && moment.getBoundingClientRect().top < 0) moment.scrollIntoView();
  announce(moment, focus);
}

function announce(moment, focus) {
  const words = (id) => document.getElementById(id)?.textContent.replace(/\s+/g, " ").trim();
  // A title that has the focus is read already.
  const title = focus.id !== "moment-title" && moment.dataset.title;
  const parts = [words("mistake-number"), title, words("advice")];
  document.getElementById("said").textContent = parts.filter(Boolean).join(". ");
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
