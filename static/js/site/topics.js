// Keeps each element with `data-topic` current: over the page's socket, or else by its own `hx-get`.
import { morph } from "./morph.js";
import { isLive, keepSocket, send } from "./socket.js";

const QUIET_MS = 45000;
const SLOWEST_RETRY_MS = 30000;
const UNTOUCHED_MS = 180000;

const on = (name, listener) => document.addEventListener(name, listener);
const elements = () => [...document.querySelectorAll("[data-topic]")];
let followed = "";
let noPollBefore = 0;
let touchTimer = null; // runs while someone seems to be at the device

export const isInUse = () => !document.hidden && touchTimer !== null;

/** Call it whenever such elements may have come or gone. */
export function subscribe() {
  const topics = elements().map((element) => element.dataset.topic);
  const looking = isInUse();
  const wish = [looking, ...topics].join();
  if (wish !== followed && topics.length + followed.length && send({ type: "subscribe", topics, looking }, 0)) followed = wish;
}

// A page that is left open in an empty room must not keep notices from a phone.
function noteTouch() {
  const wasUntouched = touchTimer === null;
  clearTimeout(touchTimer);
  touchTimer = setTimeout(() => {
    touchTimer = null;
    subscribe();
  }, UNTOUCHED_MS);
  if (wasUntouched) subscribe();
}

for (const name of ["pointerdown", "pointermove", "keydown", "scroll"]) on(name, noteTouch);
noteTouch();

function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const model = template.content.firstElementChild;
  const shown = model?.dataset.topic && document.getElementById(model.id);
  if (!shown) return;
  for (const standIn of model.querySelectorAll("template[data-same]")) {
    standIn.replaceWith(document.getElementById(standIn.dataset.same).cloneNode(true));
  }
  // A link that moves to another place in the list is made anew there.
  const focused = shown.contains(document.activeElement) && document.activeElement;
  morph(shown, model);
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  htmx.process(shown);
  document.dispatchEvent(new CustomEvent("topic:shown", { detail: shown }));
}

on("socket:message", ({ detail: text }) => /^<[^>]* data-topic=/.test(text) && show(text));
on("socket:live", () => {
  followed = "";
  subscribe();
});

on("htmx:beforeRequest", (event) => {
  const isNeedless = isLive() || document.hidden || Date.now() < noPollBefore;
  if (event.target.dataset.topic && isNeedless) event.preventDefault();
});

on("htmx:beforeSwap", ({ target, detail }) => {
  if (!target.dataset.topic) return;
  detail.shouldSwap = false;
  noPollBefore = Date.now() + 1000 * (Number(detail.xhr.getResponseHeader("Retry-After")) || 0);
  if (detail.xhr.status === 200 && !isLive()) show(detail.xhr.responseText);
});

on("visibilitychange", () => {
  noteTouch();
  subscribe();
  elements().forEach((element) => element.dispatchEvent(new Event("refresh")));
});

// A table's page opens a socket of its own kind, which carries topics too.
if (elements().length && !document.querySelector("[data-socket-url]")) {
  keepSocket({
    address: () => `${location.origin}/socket/?language=${document.documentElement.lang}`,
    quietMs: QUIET_MS,
    slowestRetryMs: () => SLOWEST_RETRY_MS,
  });
}
