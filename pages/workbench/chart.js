// Draws each [data-chart] with Vega, which is loaded only when there is one. Python sends the chart.

import { BASE } from "../parts/web/connection.js";

const CANVAS_FROM_ROWS = 500;
const PNG_SHARPNESS = 3;
const RETRY_MS = 3000;
const shown = new Map(); // for each box: what it was drawn from, and Vega's view
const dark = matchMedia("(prefers-color-scheme: dark)");
let loading;

function load(address) {
  return (loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: BASE + address, onload, onerror }));
  }));
}

function specOf(box, shade) {
  const { datasets, ...shades } = JSON.parse(box.previousElementSibling.dataset.data);
  return { ...shades[shade], datasets };
}

async function draw(box) {
  const shade = document.documentElement.style.colorScheme || (dark.matches ? "dark" : "light");
  const from = `${shade} ${box.clientWidth} ${box.previousElementSibling.dataset.data}`;
  const entry = shown.get(box) ?? {};
  if (entry.from === from) return;
  shown.set(box, Object.assign(entry, { from }));
  box.toggleAttribute("data-drawn", false);
  try {
    await load(box.dataset.chart);
  } catch {
    loading = entry.from = null;
    return setTimeout(drawCharts, RETRY_MS);
  }
  // One drawing after another, so that the latest is the one that stays.
  entry.view = Promise.resolve(entry.view).then(async (old) => {
    if (entry.from !== from) return old;
    old?.finalize();
    const spec = { ...specOf(box, shade), width: box.clientWidth, autosize: { type: "fit", contains: "padding" } };
    const renderer = spec.datasets.rows.length > CANVAS_FROM_ROWS ? "canvas" : "svg";
    const view = await vegaEmbed(box, spec, { renderer, actions: false, defaultStyle: false, tooltip: { theme: shade } });
    box.toggleAttribute("data-drawn", entry.from === from);
    return view;
  });
}

export function drawCharts() {
  for (const [box, entry] of shown) {
    if (box.isConnected) continue;
    entry.view?.then((view) => view?.finalize());
    shown.delete(box);
    document.querySelector("#vg-tooltip-element")?.remove(); // it may quote a file that has gone
  }
  document.querySelectorAll("[data-chart]").forEach(draw);
}

// In the browser, so that nothing of an upload has to travel for it.
async function save(button) {
  const box = button.closest(".chart").querySelector("[data-chart]");
  await load(box.dataset.chart);
  const spec = { ...specOf(box, "light"), background: "white" };
  const { view, finalize } = await vegaEmbed(document.createElement("div"), spec, { actions: false, defaultStyle: false });
  const kind = button.dataset.saves.split(".").at(-1);
  const href = await view.toImageURL(kind, kind === "png" ? PNG_SHARPNESS : 1);
  Object.assign(document.createElement("a"), { href, download: button.dataset.saves }).click();
  finalize();
}

document.addEventListener("click", ({ target, detail }) => target.matches("[data-saves]") && detail < 2 && save(target));
dark.addEventListener("change", drawCharts);
addEventListener("resize", drawCharts);
new MutationObserver(drawCharts).observe(document.documentElement, { attributeFilter: ["style"] });
new MutationObserver(drawCharts).observe(document.querySelector("#stage"), { childList: true });
