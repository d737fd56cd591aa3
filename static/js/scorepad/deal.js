// Fills a deal's fields from the keypad, or from the cards that each player took.
import { keepDraft, readDraft } from "./draft.js";

const CARDS_IN_A_LINE = 10;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -CARDS_IN_A_LINE, ArrowDown: CARDS_IN_A_LINE };

const byId = (id) => document.getElementById(id);
const form = byId("deal");
const fields = [...form.querySelectorAll(".pad-seat input")];
const cards = [...byId("cards").children];
const { seen, insist, tool } = form.elements;
const { code } = form.dataset;
const number = Number(form.dataset.number);

let current = 0;
let isFresh = true; // the next digit replaces the number
let takers = {}; // the seat that took each tapped card

const cardsOf = (seat) => cards.filter((card) => takers[card.dataset.number] === seat);
const say = () => { byId("said").textContent = `${fields[current].previousElementSibling.textContent}: ${fields[current].value}`; };

function draw() {
  const values = fields.map((field) => field.value);
  fields.forEach((field, seat) => field.parentElement.classList.toggle("is-current", seat === current));
  for (const card of cards) {
    const taker = takers[card.dataset.number];
    card.className = taker === undefined ? "" : `seat-${taker + 1}`;
    card.setAttribute("aria-pressed", taker === current);
    card.setAttribute("aria-disabled", taker !== undefined && taker !== current);
  }
  byId("keypad").hidden = tool.value !== "keypad";
  byId("cards").hidden = tool.value !== "cards";
  if (values.join("-") !== insist.value) byId("save").textContent = byId("save").dataset.plain;
  keepDraft(code, { number, seen: seen.value, values, takers, current, tool: tool.value });
}

function choose(seat) {
  [current, isFresh] = [seat, true];
  fields[seat].parentElement.scrollIntoView({ block: "nearest" });
  draw();
}

function type(digits) {
  for (const card of cardsOf(current)) delete takers[card.dataset.number];
  fields[current].value = digits.replace(/\D/g, "").replace(/^0+(?=.)/, "").slice(0, fields[current].maxLength);
  isFresh = false;
  draw();
}

function tap(card) {
  const taker = takers[card.dataset.number];
  if (taker === current) delete takers[card.dataset.number];
  else if (taker === undefined) takers[card.dataset.number] = current;
  else return;
  fields[current].value = cardsOf(current).reduce((sum, each) => sum + Number(each.dataset.heads), 0);
  isFresh = true;
  draw();
}

function next() {
  fields[current].value ||= "0";
  choose((current + 1) % fields.length);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  const { value } = fields[current];
  if (button.id === "next") next();
  else if ("heads" in button.dataset) tap(button);
  else if ("erase" in button.dataset) type(value.slice(0, -1));
  else type((isFresh ? "" : value) + button.dataset.digit);
  say();
});

for (const [seat, field] of fields.entries()) {
  field.inputMode = "none"; // a phone's own keyboard would cover ours
  field.addEventListener("focus", () => {
    choose(seat);
    field.select();
  });
  field.addEventListener("input", () => {
    current = seat;
    type(field.value);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    field.value ||= "0";
    if (!fields[seat + 1]) return;
    event.preventDefault();
    fields[seat + 1].focus();
  });
}

// The cards are one stop for the Tab key.
byId("cards").addEventListener("keydown", (event) => {
  const card = cards[cards.indexOf(event.target) + STEPS[event.key]];
  if (!card) return;
  event.preventDefault();
  for (const each of cards) each.tabIndex = each === card ? 0 : -1;
  card.focus();
});

byId("tools").addEventListener("change", draw);
byId("save").addEventListener("click", () => {
  // A last player who took nothing needs no tap.
  if (fields.every((field, seat) => field.value || seat === current)) fields[current].value ||= "0";
});

const draft = readDraft(code);
if (draft?.number === number) {
  ({ takers, current } = draft);
  tool.value = draft.tool;
  if (!("answered" in form.dataset)) {
    // Still based on what was seen then, so that it replaces nobody's deal unasked.
    seen.value = draft.seen;
    fields.forEach((field, seat) => { field.value = draft.values[seat]; });
  }
}
byId("tools").hidden = byId("next").hidden = false;
draw();
if (matchMedia("(pointer: fine)").matches) fields[current].focus();
