// The page's one socket, opened again after any break. The rest of the page hears from it by events:
// `socket:message` with the text, `socket:live` after its first, and `socket:lost` with the code.
export const REFUSED = 4403;
export const BUSY = 4503;
const TOO_FAST = 4429;

const OPENING_MS = 10000;
const ADMISSION_MS = 30000; // after a restart it stands in a queue, and a new one would stand last
const ANSWER_MS = 5000;
const ANSWER_AFTER_WAKING_MS = 2000;
const FIRST_RETRY_MS = 1000;
const TOO_FAST_RETRY_MS = 30000;

let page = null;
let socket = null;
let live = false;
let failures = 0;
const timers = {};

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

function after(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = action && setTimeout(action, ms);
}

const cancel = (name) => after(name, 0, null);

/** Pages that lost the site together must not come back together. */
export const jittered = (ms) => ms * (0.25 + 0.75 * Math.random());

export const isLive = () => live;
export const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** `address()` and `slowestRetryMs()` are asked at each try. After `quietMs` it sends a ping. */
export function keepSocket(options) {
  page = options;
  connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => socket && drop());
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
}

export function connect() {
  if (socket) return;
  cancel("retry");
  socket = new WebSocket(page.address().replace("http", "ws"));
  socket.onopen = () => {
    after("answer", ADMISSION_MS, drop);
    emit("socket:open");
  };
  socket.onmessage = ({ data }) => hear(data);
  socket.onclose = ({ code }) => drop(code);
  after("answer", OPENING_MS, drop);
  emit("socket:opening");
}

function hear(text) {
  cancel("answer");
  after("quiet", page.quietMs, probe);
  const isFirst = !live && !(text.startsWith("{") && JSON.parse(text).type !== "welcome");
  if (isFirst) [live, failures] = [true, 0];
  emit("socket:message", text);
  if (isFirst) emit("socket:live");
}

/** Send over the socket if there is one. If an answer is due, silence counts as its death. */
export function send(message, answerMs = ANSWER_MS) {
  if (!live) return false;
  socket.send(JSON.stringify(message));
  if (answerMs && !timers.answer) after("answer", answerMs, drop);
  return true;
}

export const probe = (answerMs) => send({ type: "ping", ref: 0 }, answerMs);

// A dead socket may take minutes to admit it, so nothing waits for its closing.
function drop(code) {
  const wasLive = live;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  [socket, live] = [null, false];
  cancel("answer");
  cancel("quiet");
  const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, page.slowestRetryMs());
  if (code !== REFUSED) after("retry", jittered(code === TOO_FAST ? TOO_FAST_RETRY_MS : backOff), connect);
  emit("socket:lost", { code, wasLive });
}

function wake() {
  if (document.hidden) return;
  if (!live) return connect();
  cancel("answer");
  probe(ANSWER_AFTER_WAKING_MS);
}
