// Sends every form marked `data-move`, and sends it again until the server has answered.
// A move names its decision, so a repeat changes nothing and a late one is refused.
import { currentCsrfToken } from "../site/site.js";
import { toast } from "../site/toast.js";
import { request, sendBySocket } from "./connection.js";
import { asked, byId, emit, on } from "./frames.js";
import { showTrouble } from "./trouble.js";

const RETRY_MS = 1500;

const queue = []; // only the first is under way, so moves arrive in their order
let lastRef = 0;
let retry = null;
const corrections = []; // the toasts of refused moves, which a stored move outdates

/** `fields` are those of the move's form. Ends in `table:stored` or `table:refused`. */
function sendMove(fields) {
  const move = { decision: asked().decision, ...fields };
  if (JSON.stringify(queue.at(-1)?.move) === JSON.stringify(move)) return;
  queue.push({ ref: ++lastRef, move });
  emit("table:move", move);
  if (queue.length === 1) sendFirst();
}

async function sendFirst() {
  clearTimeout(retry);
  if (!queue.length) return;
  const { ref, move } = queue[0];
  if (sendBySocket({ type: "move", ref, ...move })) return;
  const options = {
    method: "POST",
    body: new URLSearchParams(move),
    headers: { "X-CSRFToken": currentCsrfToken() },
  };
  const answer = await request(byId("routes").dataset.moveUrl, options).catch((error) => error);
  if (answer instanceof Error) {
    const databaseIsDown = answer.headers?.has("X-Database");
    settle({ ref, retry: true, message: databaseIsDown ? reasonIn(answer.text) : null });
  } else settle({ ref, message: answer.status < 400 ? null : reasonIn(answer.text) });
}

// A refusal is one toast; any other error is a whole page, unfit for one.
function reasonIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector("body > .toast")?.textContent.trim() ?? byId("toasts").dataset.failed;
}

function settle({ ref, message, retry: later }) {
  // Without a `ref` it is the socket that is refused, and no move.
  if (!Number.isInteger(ref)) return message && toast(message);
  if (queue[0]?.ref !== ref) return;
  showTrouble("move", later ? message : null);
  if (later) {
    clearTimeout(retry);
    retry = setTimeout(sendFirst, RETRY_MS);
    return;
  }
  const { move } = queue.shift();
  if (message) corrections.push(toast(message));
  else for (const note of corrections.splice(0)) note.remove();
  emit(message ? "table:refused" : "table:stored", move);
  sendFirst();
}

on("table:answer", ({ detail }) => settle(detail));
on("table:route", sendFirst);

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (!("move" in form.dataset)) return;
  event.preventDefault();
  if (submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  sendMove(fields);
});
