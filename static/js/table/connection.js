// Keeps the table current: by the socket while it works, and by polling where it does not.
// While the site is down or busy it tries the socket alone, which costs the site far less.
import { BUSY, REFUSED, connect, isLive as isSocketLive, isOpen, jittered, keepSocket, probe, send } from "../site/socket.js";
import { subscribe } from "../site/topics.js";
import { byId, emit, isFrame, on, showFrame, stageKey, version } from "./frames.js";

const QUIET_MS = 8000;
const REQUEST_MS = 10000;
const POLL_MS = 1500;
const SLOW_OPENING_MS = 3000;
const SLOWEST_RETRY_MS = 6000;
const SLOWEST_RETRY_IF_BLOCKED_MS = 30000;
const FAILURES_IF_BLOCKED = 3;

const routes = byId("routes").dataset;
let failures = 0; // sockets in a row that never opened, while the site itself could be reached
let hasOpened = false;
let isRefused = false;
let isSocketExpected = false; // one has worked, and nothing says that the next will not
let polling = false;
let pollTimer = null;
let noPollBefore = 0;

// A table that is played by HTTP alone, as the tutorial's, ignores the socket of its page's topics.
const hasSocket = Boolean(routes.socketUrl);
const isLive = () => hasSocket && isSocketLive();
const onSocket = (name, listener) => hasSocket && on(`socket:${name}`, listener);
const isBlocked = () => failures >= FAILURES_IF_BLOCKED;
const state = () => document.body.dataset.connection;

function address(path, fields) {
  const query = new URLSearchParams(fields);
  if ("screen" in routes) query.set("screen", "");
  return `${location.origin}${path}?${query}`;
}

function showState(name) {
  document.body.dataset.connection = name;
  byId("offline").firstElementChild.hidden = name !== "offline";
}

/** False if it must go by HTTP. One that waits for the socket is sent again at `table:route`. */
export const sendBySocket = (message) => hasSocket && (send(message) || isSocketExpected);

/** Ask the site over HTTP, and show the frame if the answer is one. Throws when offline. */
export async function request(url, options = {}) {
  const headers = { "HX-Request": "true", "X-Stage": stageKey(), ...options.headers };
  const timeLimit = new AbortController();
  setTimeout(() => timeLimit.abort(), REQUEST_MS);
  const response = await fetch(url, { ...options, headers, signal: timeLimit.signal });
  const text = await response.text();
  const { status } = response;
  const waitMs = 1000 * Number(response.headers.get("Retry-After"));
  if (waitMs) noPollBefore = Date.now() + waitMs + jittered(waitMs);
  if (status >= 500) throw Object.assign(new Error(`The site answered ${status}`), { headers: response.headers, text });
  if (!isLive() && isFrame(text)) showFrame(text, { mayBeStale: true });
  return { status, text };
}

function pollIn(ms) {
  pollTimer ??= setTimeout(poll, Math.max(ms, noPollBefore - Date.now()));
}

async function poll() {
  pollTimer = null;
  if (isLive() || polling || (isOpen() && state() !== "polling")) return;
  polling = true;
  const fields = { version: version(), ...(isBlocked() && state() === "polling" && { socket: "blocked" }) };
  const answer = await request(address(routes.frameUrl, fields)).catch(() => null);
  polling = false;
  if (isLive()) return;
  // The page itself then says why this visitor may no longer look.
  if (answer?.status === 403 || answer?.status === 404) return location.reload();
  if (!answer) {
    showState("offline");
    if (!isBlocked()) failures = 0;
  } else {
    if (state() === "offline") connect();
    showState("polling");
    if (isSocketExpected) {
      isSocketExpected = false;
      emit("table:route");
    }
  }
  if (state() === "polling") pollIn(POLL_MS);
  else if (isBlocked() || isRefused) pollIn(POLL_MS + jittered(SLOWEST_RETRY_MS));
}

function cancelPoll() {
  clearTimeout(pollTimer);
  pollTimer = null;
}

onSocket("opening", () => {
  hasOpened = false;
  if (state() !== "offline") pollIn(SLOW_OPENING_MS);
});

onSocket("open", () => { [hasOpened, failures] = [true, 0]; });

onSocket("live", () => {
  [isRefused, isSocketExpected] = [false, true];
  cancelPoll();
  showState("live");
  emit("table:route");
});

onSocket("lost", ({ detail: { code, wasLive } }) => {
  if (!hasOpened) failures += 1;
  isRefused = code === REFUSED;
  if (code === BUSY) isSocketExpected = false;
  if (code === BUSY && state() !== "polling") showState("offline");
  else if (wasLive) showState("connecting");
  else {
    cancelPoll();
    pollIn(0);
  }
  emit("table:route");
});

onSocket("message", ({ detail: text }) => {
  if (isFrame(text)) return showFrame(text);
  if (!text.startsWith("{")) return;
  const message = JSON.parse(text);
  return message.type === "reload" ? location.reload() : emit("table:answer", message);
});

on("table:frame", ({ detail }) => (detail.fresh || detail.changed.has("ending")) && subscribe());
on("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Stage"] = stageKey();
  if (isLive() && detail.verb === "post") detail.headers["X-Live"] = "true";
});
on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  const hasFrame = isFrame(xhr.responseText);
  if (!hasFrame && xhr.status !== 204) return;
  // The socket brings the same change, unless it has died unnoticed.
  if (!(hasSocket && probe()) && hasFrame) queueMicrotask(() => showFrame(xhr.responseText, { mayBeStale: true }));
});

if (hasSocket) {
  keepSocket({
    address: () => address(routes.socketUrl, { language: document.documentElement.lang, stage: stageKey(), lines: "new" }),
    quietMs: QUIET_MS,
    slowestRetryMs: () => (isBlocked() ? SLOWEST_RETRY_IF_BLOCKED_MS : SLOWEST_RETRY_MS),
  });
}
