// The wait for people, on any page: it counts down, calls, answers for someone who is free, and
// goes to the table.
import { isLive } from "../site/socket.js";
import { isInUse } from "../site/topics.js";

const REPORT_MS = 3000;
const RETRY_MS = 4000;
const PRESSED = "pressed";

const on = (name, listener) => document.addEventListener(name, listener);
const find = (selector) => document.querySelector(`#strips ${selector}`);
let endsAt = 0;
let ticker = null;
let sounds = null;
let call = "";
let hasTyped = false;
let isAnswering = false;

// Only the tab that answered goes to the table. Where storage is forbidden, only this page knows.
let answer = "";
function remember(value) {
  answer = value;
  try {
    sessionStorage.setItem("wait-answer", value);
  } catch {}
}
try {
  answer = sessionStorage.getItem("wait-answer") ?? "";
} catch {}

const post = (url, values) => htmx.ajax("post", url, { source: find("[data-wait]"), values }).catch(() => {});
const needNotAsk = () => find("[data-need-not-ask]") && isInUse() && !hasTyped && !document.querySelector("dialog[open]");

function tick() {
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  for (const each of document.querySelectorAll(".wait-seconds")) each.textContent = left;
}

function countDown() {
  clearInterval(ticker);
  const seconds = find("[data-seconds]")?.dataset.seconds;
  if (!seconds) return;
  endsAt = Date.now() + 1000 * seconds;
  ticker = setInterval(tick, 250);
}

function callBack(words) {
  const prefix = words ? `● ${words} · ` : "";
  document.title = prefix + document.title.replace(call, "");
  if (prefix && !call) sounds.then(({ play }) => play("awaited"));
  call = prefix;
}

function answerByItself(button) {
  if (isAnswering) return;
  isAnswering = true;
  remember("by itself");
  button.parentElement.toggleAttribute("data-ui-answering", true);
  post(button.getAttribute("hx-post"), { by_itself: "on" });
  // In case the answer is lost.
  setTimeout(() => {
    isAnswering = false;
    update();
  }, RETRY_MS);
}

function update() {
  // Early, since a sound needs a tap that came after it was loaded.
  if (find("[data-wait]")) sounds ??= import("../table/sounds.js");
  const [button, table] = [find("[data-wait-agree]"), find("[data-wait-table]")];
  const mayGo = answer === PRESSED || (answer && needNotAsk());
  if (table && mayGo) {
    remember("");
    return location.assign(table.href);
  }
  if (button && needNotAsk()) return answerByItself(button);
  isAnswering = false;
  find("[data-ui-answering]")?.removeAttribute("data-ui-answering");
  if (answer && !table && !button && !find("[data-wait=agreed]")) remember("");
  callBack(find("[data-call]")?.textContent);
}

on("topic:shown", ({ detail: shown }) => {
  if (shown.id !== "personal") return;
  countDown();
  update();
});
on("input", ({ target }) => { hasTyped ||= target.type !== "checkbox"; });
on("click", ({ target }) => target.closest("[data-wait-agree]") && remember(PRESSED));
countDown();
update();

// Without a socket the server cannot see this page. Each report also refreshes the strip.
setInterval(() => {
  const wait = find("[data-wait]:not([data-wait=missed])");
  if (wait && !isLive()) post(wait.dataset.hereUrl);
}, REPORT_MS);
