// The server knows only UTC. Show times, and filter days, in the visitor's own zone.

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = format.format(new Date(time.dateTime));
}
for (const field of document.querySelectorAll('input[name="zone"]')) {
  field.value = format.resolvedOptions().timeZone;
}
