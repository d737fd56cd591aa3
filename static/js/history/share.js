import { toast } from "../site/toast.js";

const link = document.getElementById("share-link");
const button = document.getElementById("share-copy");

button?.addEventListener("click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // There is no clipboard API on plain HTTP, as on a home network.
    if (!document.execCommand("copy")) return;
  }
  toast(button.dataset.done);
});
