import { toast } from "../site/toast.js";
import { keepDraft, readDraft } from "./draft.js";

const { code, deals } = document.getElementById("pad").dataset;
if (readDraft(code)?.number <= Number(deals)) keepDraft(code, null);

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", async () => {
    const link = document.getElementById(button.dataset.copies);
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
    } catch {
      // There is no clipboard API on plain HTTP, as on a home network.
      if (!document.execCommand("copy")) return;
    }
    toast(button.dataset.done);
  });
}
