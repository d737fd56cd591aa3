// Steps through a replay without reloading. The server draws each position and says where
// every button leads from it.

const AUTOPLAY_MS = 1200;
const KEYS = {
  ArrowLeft: "previous_card",
  ArrowRight: "next_card",
  ShiftArrowLeft: "previous_turn",
  ShiftArrowRight: "next_turn",
  PageUp: "previous_deal",
  PageDown: "next_deal",
  Home: "first",
  End: "last",
};

const form = document.getElementById("controls");
const autoplay = document.getElementById("autoplay");
const { at: slider, seat } = form.elements;
const position = () => document.getElementById("position");
const link = (step) => JSON.parse(position().dataset.links)[step];
const isAtEnd = () => position().dataset.at === slider.max;

let queue = Promise.resolve();
let waiting = 0;
let run = null;

/** Requests take turns, and each finds its address only then, so no quick press is lost. */
function show(address) {
  waiting += 1;
  queue = queue
    .then(() => {
      const url = address();
      return url && htmx.ajax("GET", url, { target: "#position", swap: "outerHTML" });
    })
    .catch(() => {}) // The site's own script has said what went wrong.
    .then(() => {
      waiting -= 1;
      if (!waiting) catchUp();
    });
  return queue;
}

function catchUp() {
  const { at, url } = position().dataset;
  const [caption, words] = position().querySelector(".position-words").children;
  slider.value = at;
  slider.setAttribute("aria-valuetext", caption.textContent);
  for (const button of form.querySelectorAll("[data-step]")) button.href = link(button.dataset.step);
  document.getElementById("said").textContent = `${caption.textContent}. ${words.textContent}`;
  remember(url);
}

// Safari refuses more than 100 changes of address in ten seconds.
let remembering;
function remember(url) {
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", url), 120);
}

function step(name) {
  pause();
  show(() => link(name));
}

function pause() {
  run = null;
  autoplay.setAttribute("aria-pressed", "false");
}

async function play() {
  const own = (run = Symbol());
  autoplay.setAttribute("aria-pressed", "true");
  while (run === own) {
    const before = position();
    await show(() => link(isAtEnd() ? "first" : "next_card"));
    if (run === own && (isAtEnd() || position() === before)) pause();
    await new Promise((resolve) => setTimeout(resolve, AUTOPLAY_MS));
  }
}

let latestChoice;
function showChosen() {
  const chosen = (latestChoice = `${form.action}?${new URLSearchParams(new FormData(form))}`);
  show(() => chosen === latestChoice && chosen);
}

autoplay.addEventListener("click", () => (run ? pause() : play()));
seat.addEventListener("change", showChosen);
slider.addEventListener("input", () => {
  pause();
  showChosen();
});

form.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(button.dataset.step);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // The drop-down keeps the focus after a choice. Up and down are its own; left and right step on.
  if (event.target.closest("select") && !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  const name = KEYS[`${event.shiftKey ? "Shift" : ""}${event.key}`];
  const toggles = event.key === " " && !event.target.closest("button, summary");
  if (!name && !toggles) return;
  event.preventDefault();
  if (event.repeat && (waiting || toggles)) return;
  if (toggles) autoplay.click();
  else step(name);
});
