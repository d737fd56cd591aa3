// Keeps the chat box under the chat's lines, with its focus and half-typed text, and notes news.
import { all, byId, isShown, on, onFrame } from "./frames.js";
import { openDrawer } from "./panels.js";
import { play } from "./sounds.js";
import { textOf } from "./voice.js";

const box = byId("chat-box");
const input = box?.querySelector("input");
let typing = false;
let newest = 0;
let spoken = [];

const numberOf = (line) => Number(line.id.replace("line-", ""));

function dock() {
  const lines = byId("chat");
  box.hidden = !lines?.querySelector("[data-may-speak]");
  input.form.hidden = !lines?.querySelector("[data-free-text]");
  if (!lines || lines.nextElementSibling === box) return;
  lines.after(box);
  if (!typing || box.hidden || input.form.hidden) return;
  // On a small screen the table keeps its chat in the drawer.
  if (!isShown(input) && byId("side")) openDrawer("chat");
  input.focus();
}

function speak(lines) {
  spoken = lines.map((line) => line.id);
  byId("chat-voice").textContent = lines.map(textOf).join(" ");
}

function noteNews(fresh) {
  const lines = all("#chat li[id]");
  const news = lines.filter((line) => numberOf(line) > newest && !line.matches(".own"));
  newest = Math.max(newest, ...lines.map(numberOf));
  // A line that was hidden, or went with the whole chat, must not stay for a screen reader.
  if (spoken.some((id) => !byId(id))) speak([]);
  if (fresh || !news.length) return;
  speak(news);
  play("chat");
  const unread = byId("unread");
  if (unread) unread.hidden = byId("chat").getClientRects().length > 0;
}

on("table:before-frame", () => { typing = document.activeElement === input; });

onFrame(({ fresh }) => {
  if (box) dock();
  noteNews(fresh);
});

box?.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig } }) => {
  if (successful && input.value === requestConfig.parameters.text) input.value = "";
});
