// Sharing a match from its results. Where the browser has no means, the link leads to the match's page.
import { toast } from "../site/toast.js";

document.addEventListener("click", async (event) => {
  const link = event.target.closest("#share-match");
  if (!link || !(navigator.share || navigator.clipboard)) return;
  event.preventDefault();
  const url = new URL(link.dataset.link, location).href;
  // Closing the share sheet rejects the promise.
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  navigator.clipboard.writeText(url).then(() => toast(link.dataset.done), () => location.assign(link.href));
});
