// Moves each seat along its lane, in step with the count that the reveal has reached.
import { byId, onFrame } from "../table/frames.js";
import { seatElements } from "../table/seats.js";

const SHORTEST_LANE = 25; // heads, where there is no target
const NEAR = 0.8; // of the way to the target

function run() {
  const lanes = seatElements();
  const counts = lanes.map((lane) => lane.querySelector(".heads")).map((heads) => Number(heads.dataset.uiShown ?? heads.textContent));
  const target = Number(document.querySelector(".lanes")?.dataset.target);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  lanes.forEach((lane, index) => {
    const way = counts[index] / (target || Math.max(SHORTEST_LANE, most * 1.1));
    lane.style.setProperty("--way", Math.min(way, 1));
    lane.toggleAttribute("data-ui-near", Boolean(target) && way >= NEAR);
    lane.toggleAttribute("data-ui-leading", counts[index] === fewest && fewest < most);
  });
}

const counting = new MutationObserver(run);

onFrame(({ fresh }) => {
  if (fresh) counting.disconnect();
  if (fresh && byId("seats")) counting.observe(byId("seats"), { subtree: true, attributeFilter: ["data-ui-shown"] });
  run();
});
