// A tournament's page: it takes its entrant to their table, and marks their name.
import "../site/share.js";

const status = document.getElementById("event-status");
const on = (name, listener) => document.addEventListener(name, listener);
let isLeaving = false;
let cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

// Whoever has left their table on purpose, or has a tournament to run, is not sent there again.
function goToTable() {
  const { go, organiser } = status.dataset;
  if (!go || isLeaving) return;
  const wantsToStay = cameBack || organiser !== undefined || document.referrer.endsWith(go);
  if (wantsToStay && sessionStorage.getItem("event-table") === go) return;
  sessionStorage.setItem("event-table", go);
  isLeaving = true;
  location.assign(go);
}

function update() {
  goToTable();
  for (const own of document.querySelectorAll(`[data-entrant="${status.dataset.you}"]`)) {
    own.toggleAttribute("data-ui-you", true);
  }
}

on("topic:shown", update);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) [isLeaving, cameBack] = [false, true];
});
update();

on("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || detail.requestConfig.verb !== "post") return;
  target.reset?.();
  for (const part of document.querySelectorAll("[data-topic]")) part.dispatchEvent(new Event("refresh"));
});
