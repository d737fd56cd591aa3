// The lobby's invitation, and the choice between playing and watching.
import { toast } from "./site/toast.js";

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

async function copy(link) {
  try {
    await navigator.clipboard.writeText(link.href);
    return true;
  } catch {
    // A home network has no HTTPS, and so no clipboard API.
    getSelection().selectAllChildren(link);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".lobby button");
  if (!button) return;
  const link = document.getElementById("table-link");
  if ("copy" in button.dataset && await copy(link)) toast(button.dataset.done);
  // Closing the share sheet rejects the promise.
  if ("share" in button.dataset) navigator.share({ url: link.href }).catch(() => {});
  if ("watch" in button.dataset) {
    const watching = button.dataset.watch === "true";
    button.closest(".lobby").classList.toggle("is-watching", watching);
    document.getElementById(watching ? "lobby-unwatch" : "lobby-watch").focus();
  }
});
