// Says why, for as long as the site cannot store moves. Its clocks stand still meanwhile.
import { byId, on } from "./frames.js";

const reasons = { move: null, site: null };
const notice = document.createElement("p");

export const inTrouble = () => notice.isConnected;

/** `source` is "move" or "site". Without a `reason`, that trouble is over. */
export function showTrouble(source, reason = null) {
  reasons[source] = reason;
  const text = reasons.move ?? reasons.site;
  if (!text) return notice.remove();
  // Only when it changes, or screen readers would repeat it at every retry.
  if (notice.textContent !== text) notice.textContent = text;
  if (!notice.isConnected) byId("offline").append(notice);
}

on("table:answer", ({ detail }) => detail.type === "pong" && showTrouble("site", detail.trouble));
for (const event of ["table:stored", "table:route"]) on(event, () => showTrouble("site"));
// A changed table shows that the site can store again.
on("table:frame", ({ detail }) => detail.changed.size && showTrouble("site"));
