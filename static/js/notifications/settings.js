// Turns pushes on and off, or says why this browser cannot have them.
import { currentSubscription, renewed, store, unsubscribe } from "./device.js";

const panel = document.getElementById("push");
const error = document.getElementById("push-error");

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari has `standalone`, and on a Mac it has pushes without.
  if (!window.PushManager) return navigator.standalone === false ? "not-installed" : "unsupported";
  if (!navigator.serviceWorker) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "";
}

function show(state) {
  const hadFocus = panel.contains(document.activeElement);
  for (const part of panel.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== state;
  if (hadFocus) panel.querySelector(`[data-state="${state}"] button`)?.focus();
}

function complain(text) {
  error.textContent = text;
  error.hidden = !text;
}

async function turnOn() {
  complain("");
  if ((await Notification.requestPermission()) !== "granted") return show(obstacle() || "off");
  await navigator.serviceWorker.register(panel.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  await unsubscribe(); // An earlier one may have ended, or be for another key.
  const response = await store(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: panel.dataset.key }));
  if (response.status === 204) return show("on");
  await unsubscribe();
  const isRefusal = response.headers.get("HX-Retarget") === "#toasts";
  const reason = isRefusal && new DOMParser().parseFromString(await response.text(), "text/html").body.textContent;
  complain(reason || document.getElementById("toasts").dataset.failed);
}

document.getElementById("push-on").addEventListener("click", () => turnOn().catch(() => complain(error.dataset.failed)));
panel.querySelector('[data-state="on"]').addEventListener("submit", async (event) => {
  event.preventDefault();
  await unsubscribe().catch(() => {}); // The server stops sending either way.
  event.target.submit();
});

const isOn = async () => ((await renewed) || "on" in panel.dataset) && (await currentSubscription());
show(obstacle() || ((await isOn()) ? "on" : "off"));
