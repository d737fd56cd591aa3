// Passing something on: `data-copy` has the id of the element that shows it, and `data-share` an address.
import { toast } from "./toast.js";

async function copy({ dataset }) {
  const source = document.getElementById(dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // A home network has no HTTPS, and so no clipboard API.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return;
  }
  toast(dataset.done);
}

async function share({ dataset, href }) {
  const url = new URL(dataset.share, location).href;
  // Closing the share sheet rejects the promise.
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  try {
    await navigator.clipboard.writeText(url);
    toast(dataset.done);
  } catch {
    location.assign(href); // a page that shows the address
  }
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-copy], [data-share]");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.copy) copy(control);
  else share(control);
});
