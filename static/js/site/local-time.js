// The server knows only UTC. Show times, and filter days, in the visitor's own zone.

const STYLES = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  day: { dateStyle: "medium" },
  month: { year: "numeric", month: "long" },
};

function showLocalTimes() {
  for (const [style, options] of Object.entries(STYLES)) {
    const format = new Intl.DateTimeFormat(document.documentElement.lang, options);
    for (const time of document.querySelectorAll(`[data-local="${style}"]`)) {
      // A chart's label is SVG, which has no <time>.
      time.textContent = format.format(new Date(time.dateTime ?? time.dataset.time));
    }
  }
}

showLocalTimes();
document.addEventListener("topic:shown", showLocalTimes);
for (const field of document.querySelectorAll('input[name="zone"]')) {
  // Until now the form's times were in UTC. One that comes back with a mistake has the visitor's.
  const times = field.value === "UTC" ? field.form.querySelectorAll('[type="datetime-local"]') : [];
  for (const time of [...times].filter(({ value }) => value)) {
    time.valueAsNumber -= new Date(time.valueAsNumber).getTimezoneOffset() * 60_000;
  }
  field.value = new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
