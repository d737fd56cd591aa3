// This browser's push subscription. It belongs to the user who asked for it, and to nobody after.
import { currentCsrfToken } from "../site/site.js";

const STORED = "push";
const { user, formerGuest, login, pushUrl } = document.querySelector("[data-push-url]").dataset;

const registration = () => navigator.serviceWorker.getRegistration("/");
export const currentSubscription = async () => (await registration())?.pushManager.getSubscription();

export async function store(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const response = await fetch(pushUrl, {
    method: "POST",
    headers: { "X-CSRFToken": currentCsrfToken(), "X-Form-Key": crypto.randomUUID(), "HX-Request": "true" },
    body: new URLSearchParams({ endpoint, public_key: keys.p256dh, secret: keys.auth }),
  });
  if (response.status === 204) localStorage.setItem(STORED, JSON.stringify({ user, login }));
  return response;
}

/** This also ends the pushes that wait at the service for a device that was off. */
export async function unsubscribe() {
  await (await currentSubscription())?.unsubscribe();
  await closeShown(() => true);
  localStorage.removeItem(STORED);
}

async function closeShown(which) {
  const shown = (await (await registration())?.getNotifications()) ?? [];
  for (const each of shown.filter(which)) each.close();
}

// Signing up, logging in as a guest and changing the password give the same person a new log-in.
async function keepUp() {
  const owner = JSON.parse(localStorage.getItem(STORED));
  if (!owner) return false;
  if (owner.user !== user && owner.user !== formerGuest) return unsubscribe();
  await closeShown(({ tag }) => tag === location.pathname);
  const subscription = owner.login !== login && (await currentSubscription());
  return subscription && (await store(subscription)).ok;
}

/** True if the subscription was stored anew. If it fails, the next page tries again. */
export const renewed = keepUp().catch(() => false);
