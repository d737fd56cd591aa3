// What every page does: the theme switch, refusals as toasts, and a few declarative helpers.
import { toast } from "./toast.js";

const YEAR_S = 365 * 24 * 60 * 60;
const RESUBMIT_AFTER_MS = 3000;
const words = document.getElementById("toasts").dataset;

// The choice is a cookie, so that the server sends the next page already in its theme.
function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; samesite=lax; max-age=${theme === system ? 0 : YEAR_S}`;
}

// Logging in from another tab changes the token that this page was sent with.
export function currentCsrfToken() {
  return document.cookie.match(/(?:^|; )(?:__Host-)?csrftoken=(\w+)/)?.[1];
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme-switch]")) switchTheme();
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

// A menu closes when anything else is clicked or focused, and on Escape.
for (const name of ["click", "focusin", "keydown"]) {
  document.addEventListener(name, ({ target, key }) => {
    const menu = document.querySelector("[data-menu][open]");
    if (!menu || (key !== "Escape" && menu.contains(target))) return;
    menu.open = false;
    if (key === "Escape") menu.querySelector("summary").focus();
  });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
  const field = event.target.elements.csrfmiddlewaretoken;
  if (field) field.value = currentCsrfToken() ?? field.value;
}, { capture: true });

// A double tap must not open two tables, or make two guests of one visitor.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => { form.ariaBusy = null; }, RESUBMIT_AFTER_MS);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = currentCsrfToken();
  if (token) detail.headers["X-CSRFToken"] = token;
});

// The server addresses a refusal to the toasts; any other error is a whole page, unfit for one.
function reasonGiven(xhr) {
  if (xhr.getResponseHeader("HX-Retarget") !== "#toasts") return "";
  return new DOMParser().parseFromString(xhr.responseText, "text/html").body.textContent.trim();
}

// A live part's own polls fail quietly, but not the buttons in it.
const isQuiet = (element) => element.closest("[data-quiet]") || element.matches("[data-topic]");

document.addEventListener("htmx:responseError", ({ detail: { xhr, elt } }) => {
  if (!isQuiet(elt)) toast(reasonGiven(xhr) || words.failed);
});

document.addEventListener("htmx:sendError", ({ detail: { elt } }) => {
  if (!isQuiet(elt)) toast(words.offline);
});

// A response can ask for one with the header `HX-Trigger: {"toast": "…"}`.
document.addEventListener("toast", ({ detail }) => toast(detail.value));

// A browser that gets pushes must stop them as soon as somebody else is at it.
try {
  if (localStorage.getItem("push") && document.querySelector("[data-push-url]")) import("../notifications/device.js");
} catch {
  // Where storage is forbidden, pushes were never turned on.
}
