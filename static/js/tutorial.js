// Keeps the tutorial's place in the address, so that a reload goes on from there.
import { onFrame } from "./table/frames.js";

onFrame(() => history.replaceState(null, "", document.querySelector("[data-place]").dataset.place));
