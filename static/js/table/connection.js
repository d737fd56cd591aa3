// Keeps the page current: by a socket while one works, and by polling while none does.
import { byId, emit, isFrame, on, showFrame, stageKey, version } from "./frames.js";

const QUIET_MS = 8000; // after so long without a word, ask whether the socket still lives
const ANSWER_MS = 5000;
const ANSWER_AFTER_WAKING_MS = 2000;
const REQUEST_MS = 10000;
const POLL_MS = 1500;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 20000;
const FAILURES_TO_REPORT = 3;
const REFUSED = 4403;
const TOO_FAST = 4429;

const routes = byId("routes").dataset;
let socket = null;
let live = false; // the socket has brought its first frame
let failures = 0; // of sockets in a row
let unopened = 0; // sockets in a row that never opened, while the site itself could be reached
let polling = false;
const timers = {};

function after(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = action && setTimeout(action, ms);
}

const cancel = (name) => after(name, 0, null);

function address(path, fields) {
  const query = new URLSearchParams(fields);
  if ("screen" in routes) query.set("screen", "");
  return `${location.origin}${path}?${query}`;
}

function showState(state) {
  document.body.dataset.connection = state;
  byId("offline").firstElementChild.hidden = state !== "offline";
}

function connect() {
  const fields = { language: document.documentElement.lang, stage: stageKey() };
  cancel("retry");
  socket = new WebSocket(address(routes.socketUrl, fields).replace("http", "ws"));
  unopened += 1;
  socket.onopen = () => { unopened = 0; };
  socket.onmessage = ({ data }) => hear(data);
  socket.onclose = ({ code }) => drop(code);
  after("answer", REQUEST_MS, drop);
  if (!timers.poll) after("poll", POLL_MS, poll);
}

function hear(text) {
  cancel("answer");
  after("quiet", QUIET_MS, () => probe(ANSWER_MS));
  if (!isFrame(text)) {
    const message = JSON.parse(text);
    return message.type === "reload" ? location.reload() : emit("table:answer", message);
  }
  const wasLive = live;
  live = true;
  failures = 0;
  showFrame(text);
  if (wasLive) return;
  cancel("poll");
  showState("live");
  emit("table:route");
}

function probe(limitMs) {
  if (!live) return;
  socket.send(JSON.stringify({ type: "ping", ref: 0 }));
  after("answer", limitMs, drop);
}

// A dead socket may take minutes to admit it, so nothing waits for its closing.
function drop(code) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  live = false;
  cancel("answer");
  cancel("quiet");
  const delay = code === TOO_FAST ? Infinity : FIRST_RETRY_MS * 2 ** failures;
  if (code !== TOO_FAST && code !== REFUSED) failures += 1;
  if (code !== REFUSED) {
    after("retry", Math.min(delay, SLOWEST_RETRY_MS) * (0.5 + Math.random() / 2), connect);
  }
  poll();
  emit("table:route");
}

/** Ask the site over HTTP, and show the frame if the answer is one. Throws when offline. */
export async function request(url, options = {}) {
  const headers = { "HX-Request": "true", "X-Stage": stageKey(), ...options.headers };
  const timeLimit = new AbortController();
  setTimeout(() => timeLimit.abort(), REQUEST_MS);
  const response = await fetch(url, { ...options, headers, signal: timeLimit.signal });
  const text = await response.text();
  if (response.status >= 500) throw new Error(`The site answered ${response.status}`);
  if (!live && isFrame(text)) showFrame(text, { mayBeStale: true });
  return { status: response.status, text };
}

async function poll() {
  if (live || polling) return;
  polling = true;
  cancel("poll");
  const blocked = !socket && unopened >= FAILURES_TO_REPORT;
  const fields = { version: version(), ...(blocked && { socket: "failed" }) };
  const answer = await request(address(routes.frameUrl, fields)).catch(() => null);
  polling = false;
  if (live) return;
  if (!answer) unopened = 0;
  // The page itself then says why this visitor may no longer look.
  if (answer?.status === 403 || answer?.status === 404) return location.reload();
  const isBack = answer && document.body.dataset.connection === "offline";
  showState(answer ? "polling" : "offline");
  after("poll", POLL_MS, poll);
  if (isBack) {
    failures = 0;
    if (!socket) connect();
  }
}

function wake() {
  if (document.hidden) return;
  if (live) return probe(ANSWER_AFTER_WAKING_MS);
  if (!socket) connect();
  poll();
}

/** Send over the socket if there is one. Silence in reply counts as its death. */
export function sendBySocket(message) {
  if (!live) return false;
  socket.send(JSON.stringify(message));
  if (!timers.answer) after("answer", ANSWER_MS, drop);
  return true;
}

on("htmx:configRequest", ({ detail }) => { detail.headers["X-Stage"] = stageKey(); });
on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (!isFrame(xhr.responseText)) return;
  // The socket brings the same change, unless it has died unnoticed.
  if (live) probe(ANSWER_MS);
  else queueMicrotask(() => showFrame(xhr.responseText, { mayBeStale: true }));
});

if (routes.socketUrl) {
  connect();
  on("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => socket && drop());
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
}
