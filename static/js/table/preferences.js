// What a visitor has chosen on this device, by the controls marked `data-preference`.
import { all, emit, on, onFrame } from "./frames.js";

const KEY = "nimmt.preferences";
const FORMER_KEY = "nimmt.off"; // release 1.0 listed what was turned off
const DEFAULTS = { sound: true, vibration: true, keys: true, oneTap: false, lastCard: false, reveal: "calm" };

function read() {
  try {
    const off = localStorage.getItem(FORMER_KEY)?.split(" ") ?? [];
    const former = off.map((name) => (name === "motion" ? ["reveal", "instant"] : [name, false]));
    return JSON.parse(localStorage.getItem(KEY)) ?? Object.fromEntries(former);
  } catch {
    return {}; // storage is forbidden
  }
}

let chosen = read();

export const wants = (name) => chosen[name] ?? DEFAULTS[name];

function draw() {
  for (const input of all("[data-preference]")) {
    const value = wants(input.dataset.preference);
    input.checked = input.type === "radio" ? value === input.value : value;
  }
}

on("change", ({ target }) => {
  const name = target.dataset.preference;
  if (!name) return;
  chosen[name] = target.type === "radio" ? target.value : target.checked;
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // The choice then lasts as long as the page.
  }
  emit("table:preference");
});

// Another tab has changed them.
addEventListener("storage", ({ key }) => {
  if (key !== KEY) return;
  chosen = read();
  draw();
});

onFrame(({ fresh }) => fresh && draw());
