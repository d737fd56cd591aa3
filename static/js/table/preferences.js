// What a visitor has turned off on this device. Everything is on until then.
import { all, on, onFrame } from "./frames.js";

const KEY = "nimmt.off";

function read() {
  try {
    return localStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    return []; // storage is forbidden
  }
}

const off = new Set(read());

export const wants = (name) => !off.has(name);

on("change", ({ target }) => {
  const name = target.dataset.preference;
  if (!name) return;
  off[target.checked ? "delete" : "add"](name);
  try {
    localStorage.setItem(KEY, [...off].join(" "));
  } catch {
    // The choice then lasts as long as the page.
  }
});

onFrame(({ fresh }) => {
  if (fresh) for (const box of all("[data-preference]")) box.checked = wants(box.dataset.preference);
});
