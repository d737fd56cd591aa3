// Announces each row that is taken. Without motion a turn's takes come at once, so they queue.
import { byId, on, onFrame } from "../table/frames.js";
import { seatElements } from "../table/seats.js";

const MOST_WAITING = 4;

let waiting = [];
let timer = null;

const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

function showNext() {
  clearTimeout(timer);
  const [moment, take] = [byId("moment"), waiting.shift()];
  timer = take ? setTimeout(showNext, take.ms) : null;
  if (!moment) return;
  moment.hidden = !take;
  if (!take) return;
  const lane = seatElements()[take.seat - 1];
  const values = { name: lane.querySelector("b").textContent, row: take.row };
  const words = moment.dataset.words.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  const banner = element("p", "", "");
  banner.append(lane.querySelector(".avatar").cloneNode(true), element("b", "", words), element("span", "heads", `+${take.heads}`));
  moment.replaceChildren(element("span", "mascot mascot-oops", ""), banner);
}

on("table:step", ({ detail: [kind, ms, row, seat, , , heads] }) => {
  if (kind !== "take") return;
  waiting = [...waiting, { ms, row, seat, heads }].slice(-MOST_WAITING);
  if (timer === null) showNext();
});

onFrame(({ fresh }) => {
  if (!fresh) return;
  waiting = [];
  showNext();
});
