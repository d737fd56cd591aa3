{% load static %}// Shows pushes. It caches nothing, and no request passes through it.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path, language } = event.data.json();
  // A table's latest notice replaces its earlier one.
  const options = { body, lang: language, tag: path, renotify: true, icon: "{% static 'art/app-192.png' %}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function show(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  return page ? page.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});
