// Keeps the screen on. Browsers offer that only over HTTPS, and take it back from a hidden page.

let lock = null; // a promise, while one is held or asked for
let isWanted = false;
let timer = null;

function update() {
  if (!isWanted) lock?.then((held) => held?.release());
  else if (!document.hidden) lock ??= navigator.wakeLock?.request("screen").then(watch, forget);
}

function watch(held) {
  held.addEventListener("release", forget);
  return held;
}

function forget() {
  lock = null;
}

/** For `ms` from now, or for as long as the page is open. */
export function keepAwake(ms = null) {
  clearTimeout(timer);
  isWanted = true;
  update();
  if (ms === null) return;
  timer = setTimeout(() => {
    isWanted = false;
    update();
  }, ms);
}

document.addEventListener("visibilitychange", update);
document.addEventListener("click", update); // Safari may refuse until the page is touched
