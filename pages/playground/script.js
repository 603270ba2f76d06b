// Clicks and keys on the playground's maps.

import { commit, show } from "../parts/web/picture.js";
import { wire } from "../parts/web/wire.js";

const KEY_STEP = 25;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// A ring answers a click at once, and stays until the new surface comes.
function showWaiting(root) {
  root.waiting = (root.waiting ?? []).filter(({ number }) => number > wire.done);
  const rings = root.waiting.map(({ place }) => {
    const [x, y] = place.map((each) => (100 * each) / root.data.side);
    return `<i class="pin waiting" style="left:${x}%;bottom:${y}%"></i>`;
  });
  root.querySelectorAll(".pad").forEach((pad) => show(pad, `<i class="cursor"></i>${rings.join("")}`));
}

function showTool(root) {
  const tools = [...root.querySelectorAll("[data-tool]")];
  if (tools.length && !tools.some((tool) => tool.dataset.tool === root.tool)) root.tool = "0";
  tools.forEach((tool) => (tool.ariaPressed = tool.dataset.tool === root.tool));
}

function moveCursor(root, place) {
  const { side, spans } = root.data;
  root.cursor = place.map((each) => Math.round(Math.min(Math.max(each, 0), side)));
  const shares = root.cursor.map((each) => each / side);
  root.style.setProperty("--x", `${100 * shares[0]}%`);
  root.style.setProperty("--y", `${100 * shares[1]}%`);
  const spoken = spans.map(({ name, low, high, decimals }, axis) => `${name} ${(low + shares[axis] * (high - low)).toFixed(decimals)}`);
  root.querySelectorAll(".pad").forEach((pad) => {
    pad.ariaValueNow = root.cursor[0];
    pad.ariaValueText = spoken.join(", ");
  });
}

// A map with a handler is edited. On any other, the place is a setting.
function actAtCursor(root, pad, label = root.tool) {
  const [x, y] = root.cursor;
  root.waiting.push({ number: commit(pad, { label, x, y }), place: root.cursor });
  showWaiting(root);
}

function clicked(root, event) {
  const [tool, pad] = ["[data-tool]", ".pad"].map((each) => event.target.closest(each));
  root.opensTree = Boolean(event.target.closest(".gallery button"));
  if (tool) {
    root.tool = tool.dataset.tool;
    showTool(root);
  }
  if (pad) {
    const { left, bottom, width, height } = pad.getBoundingClientRect();
    const shares = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    moveCursor(root, shares.map((share) => share * root.data.side));
    actAtCursor(root, event.target);
  }
}

function pressed(root, event) {
  if (!event.target.matches(".pad") || event.altKey || event.ctrlKey || event.metaKey) return;
  const arrow = ARROWS[event.key];
  const step = KEY_STEP * (event.shiftKey ? 4 : 1);
  if (arrow) moveCursor(root, root.cursor.map((each, axis) => each + step * arrow[axis]));
  else if (["Enter", " "].includes(event.key)) actAtCursor(root, event.target);
  else if (["Delete", "Backspace"].includes(event.key)) actAtCursor(root, event.target, root.data.erase);
  else return;
  event.preventDefault();
}

// A wide diagram opens on the end of its lit path, or on its root.
function centreDiagram(root) {
  const box = root.querySelector(".scrolls");
  const node = box && ([...box.querySelectorAll(".lit > .node")].at(-1) ?? box.querySelector(".node"));
  if (!node) return;
  const [outer, inner] = [box, node].map((each) => each.getBoundingClientRect());
  if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.bottom - outer.bottom + 4;
}

export function painted(root) {
  root.onclick = (event) => clicked(root, event);
  root.onkeydown = (event) => pressed(root, event);
  showWaiting(root);
  showTool(root);
  moveCursor(root, root.cursor ?? [root.data.side / 2, root.data.side / 2]);
  centreDiagram(root);
  // On a phone the gallery lies below the place where its tree opens.
  if (root.opensTree) root.querySelector(".member")?.scrollIntoView({ block: "nearest" });
  root.opensTree &&= wire.done < wire.last;
}
