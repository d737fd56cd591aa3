// Passing something on. `data-copy` and `data-share` name the element that holds it, by id.
import { toast } from "./toast.js";

const textIn = (element) => element.value ?? element.href ?? element.textContent;

async function copy(source) {
  try {
    await navigator.clipboard.writeText(textIn(source));
    return true;
  } catch {
    // A home network has no HTTPS, and so no clipboard API.
    if (source.hidden) return false;
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-copy], [data-share]");
  if (!control) return;
  event.preventDefault();
  const { dataset } = control;
  const source = document.getElementById(dataset.share ?? dataset.copy);
  // Closing the share sheet rejects the promise.
  if (dataset.share && navigator.share) navigator.share({ url: textIn(source) }).catch(() => {});
  else if (await copy(source)) toast(dataset.done);
  else if (control.href) location.assign(control.href); // a page that shows the address
});
