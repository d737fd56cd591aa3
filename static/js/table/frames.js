// Puts the server's frames on the page, and tells the other modules with `table:frame`.
import { morph } from "../site/morph.js";

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => document.addEventListener(name, listener);

export const isShown = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

export const isBigScreen = byId("routes")?.hasAttribute("data-screen");
export const version = () => Number(byId("frame").dataset.version);
export const stageKey = () => byId("stage").dataset.stage;
export const isFrame = (text) => text.startsWith('<div id="frame"');

/** What the table asks of this viewer: asks, phase, decision, seat, pick, awaited. */
export const asked = () => document.querySelector("#prompt [data-asks]")?.dataset ?? {};

// A page without a table loads this too, for its sounds.
let clockError = Date.now() - Number(byId("frame")?.dataset.now);

/** The server's time, whatever this device's clock says. */
export const serverNow = () => Date.now() - clockError;

/** Call `listener({fresh, changed})` now and after each frame. A `fresh` stage is all new. */
export function onFrame(listener) {
  on("table:frame", ({ detail }) => listener(detail));
  listener({ fresh: true, changed: new Set() });
}

/** A frame that came over HTTP may have been overtaken; one from the socket never is. */
export function showFrame(html, { mayBeStale = false } = {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [header, ...parts] = template.content.children;
  if (mayBeStale && Number(header.dataset.version) < version()) return;
  byId("frame").replaceWith(header);
  clockError = Date.now() - Number(header.dataset.now);

  const stage = parts.find((part) => part.id === "stage");
  const fresh = Boolean(stage) && stage.dataset.stage !== stageKey();
  const changed = new Set();
  emit("table:before-frame", { fresh });
  if (fresh) {
    byId("stage").replaceWith(stage);
    htmx.process(stage);
  } else {
    for (const region of stage ? all("[data-region]", stage) : parts) {
      const shown = byId(region.id);
      if (!shown || shown.dataset.region === region.dataset.region) continue;
      changed.add(region.id);
      morph(shown, region);
      htmx.process(shown);
    }
  }
  emit("table:frame", { fresh, changed });
}
