// The dialog of the tracker or of a special card, which follows the table while it is open.
import { toast } from "../site/toast.js";
import { asked, byId, on, onFrame } from "./frames.js";
import { morph } from "../site/morph.js";

const shown = () => document.querySelector("#aid-dialog[open] [data-source]");
const numberOf = (decision) => Number(decision.split(".")[1]);
const close = () => byId("aid-dialog").close();

let loading = false;

async function catchUp() {
  const aid = shown();
  if (!aid || loading || numberOf(aid.dataset.shows) >= numberOf(asked().decision)) return;
  // A form that changed under a finger could use a special card in a way that nobody meant.
  const overtaken = aid.querySelector("[data-overtaken]")?.dataset.overtaken;
  if (overtaken) toast(overtaken);
  if (overtaken || asked().phase === "over") return close();

  loading = true;
  const html = await fetch(aid.dataset.source).then((answer) => answer.text()).catch(() => "");
  loading = false;
  const current = new DOMParser().parseFromString(html, "text/html").querySelector("[data-source]");
  if (aid === shown()) {
    if (current) morph(aid, current);
    else close();
  }
  catchUp();
}

onFrame(catchUp);

on("htmx:afterSwap", ({ target }) => {
  if (target.id !== "aid-dialog") return;
  if (!target.open) target.showModal();
  catchUp();
});

on("table:move", ({ detail }) => detail.move === "special" && close());
