import { drawCharts } from "./chart.js";

export function painted(root) {
  drawCharts();
  // A tree that is wider than the page opens on its root.
  for (const frame of root.querySelectorAll(".scrolls")) {
    if (frame.centredFor === frame.scrollWidth) continue;
    frame.centredFor = frame.scrollWidth;
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }
}
