// The big screen never sleeps. A player's may, once the table has been still for a while.
import { keepAwake } from "../site/awake.js";
import { isBigScreen, on, onFrame } from "./frames.js";

const STILL_MS = 10 * 60 * 1000;

const renew = () => keepAwake(isBigScreen ? null : STILL_MS);

onFrame(({ fresh, changed }) => (fresh || changed.size) && renew());
on("click", renew);
