// Names each deliberate press, so that the server can tell it from the same press sent twice.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A form that leaves the page is sent once for each time that the page is shown.
let pageKey = newKey();
addEventListener("pageshow", ({ persisted }) => { if (persisted) pageKey = newKey(); });

document.addEventListener("submit", ({ target }) => {
  const field = target.elements.form_key;
  if (field) field.value = pageKey;
}, { capture: true });

// On a page that stays, a press repeats the one before until that has been answered.
const presses = new WeakMap();
let isDoubleClick = false;
document.addEventListener("click", ({ detail }) => { isDoubleClick = detail > 1; }, { capture: true });

document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, headers, triggeringEvent } }) => {
  if (verb !== "post") return;
  const last = presses.get(elt);
  // htmx may have queued the request, so the time of the press counts. Where presses add up, as
  // with "Add a bot", quick ones are meant unless they are a double click.
  const isEarly = triggeringEvent?.timeStamp < last?.answeredAt;
  const addsUp = elt.matches("[data-adds-up]") && !isDoubleClick;
  const key = isEarly && !addsUp ? last.key : newKey();
  presses.set(elt, { key, answeredAt: Infinity });
  headers["X-Form-Key"] = key;
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt } }) => {
  const press = presses.get(elt);
  if (press) press.answeredAt = performance.now();
});
