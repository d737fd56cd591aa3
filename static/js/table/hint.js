// Asking for a hint, and marking what it names for as long as its decision is open.
import { all, asked, byId, on, onFrame } from "./frames.js";
import { say, textOf } from "./voice.js";

const CHOICES = {
  card: (card) => `#hand [data-card="${card}"]`,
  row: (row) => `[data-take-row="${row}"]`,
  draft: (card) => `#d${card}`,
};

const shown = () => document.querySelector("#hint [data-decision]");

function mark() {
  for (const marked of all("[data-ui-hinted]")) delete marked.dataset.uiHinted;
  const { asks, decision } = asked();
  byId("ask-hint")?.setAttribute("aria-disabled", !(asks in CHOICES));
  if (!shown()) return;
  if (shown().dataset.decision !== decision || !(asks in CHOICES)) return dismiss();
  const { best, equals } = shown().dataset;
  for (const choice of [...equals.split(" ").filter(Boolean), best]) {
    const element = document.querySelector(CHOICES[asks](choice));
    if (element) element.dataset.uiHinted = choice === best ? "best" : "equal";
  }
}

function dismiss() {
  byId("hint-dialog").close();
  if (byId("hint").contains(document.activeElement)) byId("ask-hint").focus();
  byId("hint").replaceChildren();
  mark();
}

onFrame(mark);

on("htmx:configRequest", (event) => {
  const { elt, parameters } = event.detail;
  if (elt.id !== "ask-hint") return;
  if (elt.ariaDisabled === "true") event.preventDefault();
  parameters.decision = asked().decision;
});

on("htmx:afterSwap", ({ target }) => {
  if (target.id !== "hint") return;
  mark();
  say(textOf(shown()?.querySelector("p")));
});

on("click", ({ target }) => target.closest("[data-dismiss-hint]") && dismiss());
