// The lobby: its invitation, the choice to watch, and telling who comes and goes.
import { toast } from "../site/toast.js";
import { callBack } from "../table/attention.js";
import { all, byId, on, onFrame } from "../table/frames.js";
import { wake } from "../table/sounds.js";
import { say } from "../table/voice.js";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

// A pushed fragment is drawn without a request, so only the browser knows the site's address.
customElements.define("table-invitation", class extends HTMLElement {
  connectedCallback() {
    const link = this.querySelector("#table-link");
    link.textContent = link.href;
    this.querySelector("[data-if-local]").hidden = !THIS_COMPUTER.test(link.hostname);
    this.querySelector("[data-share]")?.toggleAttribute("hidden", !navigator.share);
  }
});

on("click", ({ target }) => {
  const button = target.closest(".lobby [data-watch]");
  if (!button) return;
  const watching = button.dataset.watch === "true";
  button.closest(".lobby").classList.toggle("is-watching", watching);
  byId(watching ? "lobby-unwatch" : "lobby-watch").focus();
});

let sitters = [];
let hadFocus = false;

// One such as "You are now called…" must not take the match's room.
const dropMessages = () => all("[data-flash]").forEach((message) => message.remove());

on("table:before-frame", ({ detail: { fresh } }) => {
  hadFocus = Boolean(document.activeElement.closest(".lobby"));
  if (fresh) dropMessages();
});
onFrame(({ changed }) => changed.has("log") && dropMessages());

onFrame(({ fresh, changed }) => {
  const before = sitters;
  sitters = all(".lobby-seat[id]");
  const unseated = byId("news")?.textContent.trim();
  if (unseated && (fresh || changed.has("news"))) toast(unseated);
  const isSeated = sitters.some((seat) => seat.matches(".is-you"));
  if (fresh && isSeated) wake();
  if (fresh) return;
  const news = changed.has("rules_summary") && document.querySelector(".lobby")?.dataset.changed;
  if (news) toast(news);
  const newcomers = sitters.filter((seat) => !before.includes(seat));
  const company = newcomers.findLast((seat) => "company" in seat.dataset);
  if (company && isSeated) callBack(company.dataset.came);
  const came = newcomers.map((seat) => seat.dataset.came);
  const went = before.filter((seat) => !seat.isConnected).map((seat) => seat.dataset.went);
  say([...came, ...went].join(" "));
  // The button that removes a seat goes with it.
  if (hadFocus && document.activeElement === document.body) byId("add-bot")?.focus();
});
