// The draft. A tap only chooses a card; Take card takes it.
import { all, asked, byId, on, onFrame } from "./frames.js";
import { say, textOf } from "./voice.js";

let known = [];
let untold = [];
let hadFocus = false;

function draw() {
  const isReady = asked().asks === "draft" && document.querySelector("#pool :checked");
  byId("draft")?.querySelector("button").setAttribute("aria-disabled", !isReady);
}

on("change", draw);
on("table:before-frame", () => { hadFocus = Boolean(document.activeElement.closest("#pool")); });

onFrame(({ fresh }) => {
  draw();
  const gaps = all("#pool b");
  const taken = fresh ? [] : gaps.filter((gap) => !known.includes(gap));
  known = gaps;
  if (!taken.length) return;
  for (const gap of gaps) gap.toggleAttribute("data-ui-latest", taken.includes(gap));
  if (hadFocus && document.activeElement === document.body) {
    const after = document.querySelector(`#${taken[0].id} ~ label input`);
    (after ?? all("#pool input").at(-1))?.focus();
  }
  // One announcement for each pick of one's own, not one for every card.
  untold.push(...taken.map((gap) => gap.title));
  if (asked().asks !== "draft") return;
  say([...untold.slice(-all("#seats li").length), textOf(byId("prompt"))].join(" "));
  untold = [];
});
