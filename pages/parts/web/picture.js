// Shows the markup that Python sends, by editing what is there: focus stays, and transitions run.
//
// A picture with a script (draw/markup.py) is handed, as `root`, to what its page's script.js exports:
//   painted(root)            after each view
//   dragged(root, field)     while a field moves, to repaint without the server
//   committing(root, field)  the values to send when it is released, if not its own; null for none
// `root.data` is Python's data, and `commit(element, values)` sends values as that element would.

import { changeSettings } from "./address.js";
import { send, wire } from "./wire.js";

const FIELDS = "input, select, textarea";
const BROWSERS_OWN = { DETAILS: "open", DIALOG: "open" };

// A field that the learner is ahead of Python in keeps its value.
export const isAhead = (field) => field.unsent || field.sentAs > wire.done;

// The words that Python last sent for an element. While it sends the same, they are left alone, and so
// is the browser's translation of them.
const worded = new WeakMap();
const hasWords = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\p{L}/u.test(node.data));

// By attribute: in a form, the properties `id` and `name` are its fields of those names.
const idOf = (node) => node.getAttribute?.("id");
const same = (one, other) => one.nodeName === other.nodeName && idOf(one) === idOf(other) && one.getAttribute?.("name") === other.getAttribute?.("name");

function morph(shown, wanted) {
  let twin = shown.firstChild;
  for (const node of [...wanted.childNodes]) {
    let match = twin;
    while (match && idOf(node) && !same(match, node)) match = match.nextSibling;
    if (match && same(match, node)) {
      if (match === twin) twin = twin.nextSibling;
      else shown.insertBefore(match, twin);
      update(match, node);
    } else if (twin && !idOf(twin) && !idOf(node)) {
      const replaced = twin;
      twin = twin.nextSibling;
      replaced.replaceWith(node);
    } else shown.insertBefore(node, twin);
  }
  while (twin) {
    const spare = twin;
    twin = twin.nextSibling;
    spare.remove();
  }
}

function update(twin, node) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue; // or it is laid out again
    return;
  }
  if (node.hasAttribute("data-own")) return; // its script draws the inside, once Python has placed it
  const { value, checked } = node;
  const held = twin.matches(FIELDS) && isAhead(twin) ? { value: twin.value, checked: twin.checked } : null;
  for (const name of twin.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== BROWSERS_OWN[node.nodeName]) twin.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) if (twin.getAttribute(name) !== value) twin.setAttribute(name, value);
  if (!worded.has(node) || worded.get(node) !== worded.get(twin)) {
    // A translation moves words between the parts of a sentence, so none of them can stay.
    if (worded.has(twin)) twin.querySelectorAll("*").forEach((part) => worded.delete(part));
    worded.has(node) ? worded.set(twin, worded.get(node)) : worded.delete(twin);
    morph(twin, node);
  }
  if (!twin.matches(FIELDS) || twin.type === "file") return;
  for (const [property, wanted] of Object.entries(held ?? { value, checked })) {
    if (twin[property] !== wanted) twin[property] = wanted;
  }
}

export function show(element, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const part of template.content.querySelectorAll("*")) {
    if (hasWords(part) && !part.querySelector(FIELDS) && part.translate && !part.closest("[data-own], textarea")) worded.set(part, part.innerHTML);
  }
  for (let around = element; around; around = around.parentElement) worded.delete(around);
  morph(element, template.content);
}

// Fills every [data-slot] of that name on the page, in whichever picture it stands.
export function fill(slots) {
  for (const [name, markup] of Object.entries(slots)) {
    document.querySelectorAll(`[data-slot="${name}"]`).forEach((slot) => show(slot, markup));
  }
}

// Where a slider of draw/fields.py stands: its value and its reading.
export const stopOf = (field) => field.dataset.stops && JSON.parse(field.dataset.stops)[field.value];

export function valueOf(field) {
  return field.type === "checkbox" ? Number(field.checked) : (stopOf(field)?.[0] ?? field.value);
}

export function inputValues(root) {
  return Object.fromEntries([...root.querySelectorAll("input[name]")].map((field) => [field.name, valueOf(field)]));
}

export function commit(element, values) {
  const to = element.closest("[data-to]")?.dataset.to;
  return to ? send({ to, values }) : changeSettings(values);
}
