// Python draws the random numbers. The two formulas here are checked against labs/variance.py.

import { fill, inputValues } from "../parts/web/picture.js";

const mixed = (rho, shared, own) => (Math.sqrt(rho) * shared + Math.sqrt(1 - rho) * own) / 1000;
const total = (rho, trees) => rho + (1 - rho) / trees;

function sampleVariance(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
}

function drawCurve(root, rho, trees) {
  const { counts, side } = root.data;
  const most = counts.at(-1);
  const steps = Array.from({ length: 61 }, (_, step) => step / 60);
  const curve = "M" + steps.map((x) => `${side * x} ${side * (1 - total(rho, most ** x))}`).join("L");
  root.querySelector(".line").setAttribute("d", curve);
  root.querySelector(".area").setAttribute("d", `${curve}V${side * (1 - rho)}H0Z`);
  root.querySelector(".curve").style = `--rho:${rho};--x:${Math.log(trees) / Math.log(most)};--y:${total(rho, trees)}`;
}

function drawCloud(root, kind, rho, trees) {
  const { parts, counts, side, reach } = root.data;
  // A row of the shared parts, and then one of the own parts for each count.
  const rows = (root.data.rows ??= new Int16Array(Uint8Array.from(atob(parts), (letter) => letter.charCodeAt(0)).buffer));
  const forests = rows.length / (counts.length + 1);
  const errors = Array.from({ length: forests }, (_, at) => mixed(rho, rows[at], rows[(counts.indexOf(trees) + 1) * forests + at]));
  const along = (error) => (side * (error + reach)) / (2 * reach);
  const dots = errors.map((error, forest) => `M${along(error).toFixed(1)} ${(side * (forest + 0.5)) / errors.length}h.01`);
  const usual = 2 * Math.sqrt(total(rho, trees));
  const band = root.querySelector(`.${kind} rect`);
  band.setAttribute("x", along(-usual));
  band.setAttribute("width", along(usual) - along(-usual));
  root.querySelector(`.${kind} .dots`).setAttribute("d", dots.join(""));
  fill({ [`${kind}-variance`]: sampleVariance(errors).toFixed(3) });
}

export function dragged(root) {
  const { rho, trees } = inputValues(root);
  drawCurve(root, rho, trees);
  drawCloud(root, "single", rho, 1);
  drawCloud(root, "average", rho, trees);
  fill({
    rho: rho.toFixed(2),
    trees: trees.toLocaleString("en"),
    floor: rho.toFixed(2),
    total: total(rho, trees).toFixed(4),
  });
}

export const painted = dragged;
