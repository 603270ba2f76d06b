// Turns clicks, keys and fingers into inputs.

import { isDrawn } from "./address.js";
import { BASE } from "./connection.js";
import { commit, show, stopOf, valueOf } from "./picture.js";
import { send, upload, wire } from "./wire.js";

const DOUBLE_CLICK = { ms: 500, pixels: 12 };
const REACTION_MS = 200; // nobody acts on what has been on screen for less
const DRAG_PIXELS = 6;
const OVERLAP_PIXELS = 48;
const NARROW = matchMedia("(max-width: 860px)"); // as in lesson.css
const TURNS = { PageUp: "previous", PageDown: "next" };
const ARROWS = { ArrowLeft: "previous", ArrowRight: "next" };

export const page = { script: {} }; // the hooks of the page on screen
let lastClick = { at: -Infinity };

const spelled = (element) => Object.fromEntries(new URLSearchParams(element.dataset.set ?? ""));
const scripted = (element) => element.closest("[data-script]");

// The page may change under a double click. Its second half must not choose what was never seen.
function dropSecondClick(event) {
  const target = event.target.closest("a, button, label, [data-set]");
  if (!target || !event.detail) return;
  const meaning = [target.closest("[data-to]")?.dataset.to, target.dataset.set, target.href, target.control?.name].join();
  const near = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < DOUBLE_CLICK.pixels;
  const hasty = event.timeStamp - lastClick.at < DOUBLE_CLICK.ms || event.timeStamp - lastClick.answeredAt < REACTION_MS;
  if (near && hasty && meaning !== lastClick.meaning) {
    event.preventDefault();
    event.stopPropagation();
  } else lastClick = { at: event.timeStamp, x: event.clientX, y: event.clientY, meaning, after: wire.last };
}

// On a slow link the answer to a click can come at any time, also just before an impatient second one.
export function noteAnswer(done) {
  if (done > lastClick.after) lastClick.answeredAt ??= performance.now();
}

function clicked(event) {
  const { target } = event;
  const link = target.closest("a[href]");
  const setter = target.closest("[data-set]:not(input, select, fieldset, [aria-disabled=true])");
  document.querySelectorAll("details.menu[open]").forEach((menu) => (menu.open = menu.contains(target) && !link));
  if (link && isDrawn(link.href) && !link.target && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (event.detail && link.matches(".way .primary") && showMore()) return;
    if (link !== setter) return send({ go: link.href.slice(BASE.length) });
  } else if (link) return;
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  else if (target.dataset.shows) bringUp(document.getElementById(target.dataset.shows));
  else if (target.matches("dialog")) target.close();
  else if (setter) {
    commit(setter, spelled(setter));
    if (setter.closest("[data-reveals]")) document.querySelector(".app").scrollIntoView();
    else if (setter.closest(".guess.open")) document.querySelector(".step > .stage").scrollIntoView({ block: "nearest" });
  }
}

// On a phone a step is taller than the screen, so Next first shows what is left of it.
function showMore() {
  const [fold, before] = [document.querySelector(".way").getBoundingClientRect().top, scrollY];
  const parts = [...document.querySelectorAll(".teacher :is(.text, .guess), .step > :is(.stage, .outcome)")];
  const left = parts.map((part) => part.getBoundingClientRect()).filter(({ bottom }) => bottom > fold + 1);
  if (!NARROW.matches || !left.length) return false;
  const toItsTop = left[0].top > OVERLAP_PIXELS ? left[0].top : Infinity;
  scrollBy(0, Math.min(toItsTop, fold - OVERLAP_PIXELS, left.at(-1).bottom - fold + OVERLAP_PIXELS / 4));
  return scrollY !== before;
}

function bringUp(part) {
  part.scrollIntoView();
  part.focus({ preventScroll: true });
}

// Through the selection, because a plain-HTTP classroom address has no navigator.clipboard.
function copy(button) {
  const text = button.parentElement.querySelector("pre");
  getSelection().selectAllChildren(text);
  const plain = (event) => {
    event.clipboardData.setData("text/plain", text.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", plain);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", plain);
  if (copied) getSelection().removeAllRanges();
  show(button, copied ? "Copied" : "Selected: copy it now");
}

export function followField(field) {
  const [, reading] = stopOf(field) || [];
  if (reading) field.ariaValueText = field.parentElement.querySelector(".reading").textContent = reading;
  if (scripted(field)) page.script.dragged?.(scripted(field), field);
}

function moved({ target: field }) {
  field.unsent = true;
  followField(field);
}

function markSent(fields, number) {
  for (const field of fields) Object.assign(field, { unsent: false, sentAs: number });
}

function released({ target: field }) {
  if (field.type === "file") {
    if (field.files.length) upload(field.files[0], field.dataset.to, Number(field.dataset.limit));
    field.value = "";
    return;
  }
  if (field.form || !field.name) return;
  if (field.type === "number" && field.step !== "any" && field.value) field.value = Math.min(Math.max(Math.round(field.value), field.min), field.max);
  const group = field.closest("fieldset");
  const hook = scripted(field) && page.script.committing;
  const values = hook ? hook(scripted(field), field) : { ...spelled(group ?? field), [field.name]: valueOf(field) };
  if (values) markSent(group?.elements ?? [field], commit(field, values));
}

function submitted(event) {
  event.preventDefault();
  const form = event.target;
  markSent(form.elements, commit(form, Object.fromEntries(new FormData(form, event.submitter))));
}

// A clicker's keys. They come before a focused slider sees them: to it, Page Down is a long step.
function pressed(event) {
  if (event.key === "Escape") document.querySelectorAll("details.menu").forEach((menu) => (menu.open = false));
  const usesArrows = event.target.closest("input, select, textarea, .picture [tabindex]");
  const way = TURNS[event.key] ?? (usesArrows ? null : ARROWS[event.key]);
  if (!way || !document.querySelector(".presenting") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.target.unsent) event.target.blur(); // what was typed goes first
  send({ page: null, to: way, values: {} });
}

// On a touch screen, sliders take no touches themselves (things.css): a scroll that starts on one
// would move it. Here only a tap, or a move along it, does.
function touched(down) {
  if (down.target.closest("a, button, input, select, dialog, details")) return;
  const under = ({ left, right, top, bottom }) =>
    left <= down.clientX && down.clientX <= right && top <= down.clientY && down.clientY <= bottom;
  const field = [...document.querySelectorAll("input[type=range]")].find((each) => under(each.getBoundingClientRect()));
  if (!field) return;
  const gesture = new AbortController();
  const listen = (type, listener) => document.addEventListener(type, listener, { signal: gesture.signal });
  const tell = (type) => field.dispatchEvent(new Event(type, { bubbles: true }));
  let dragging = false;
  const follow = ({ clientX }) => {
    const { left, width } = field.getBoundingClientRect();
    const style = getComputedStyle(field);
    const thumb = (parseFloat(style.getPropertyValue("--thumb")) || 0) * parseFloat(style.fontSize); // given in em
    field.value = Number(field.min) + ((field.max - field.min) * (clientX - left - thumb / 2)) / (width - thumb);
    tell("input");
  };
  listen("pointermove", (event) => {
    const [along, across] = [event.clientX - down.clientX, event.clientY - down.clientY].map(Math.abs);
    dragging ||= along > DRAG_PIXELS && along > across;
    if (dragging) follow(event);
  });
  listen("pointerup", (event) => {
    gesture.abort();
    if (!dragging && Math.abs(event.clientY - down.clientY) > DRAG_PIXELS) return;
    follow(event);
    tell("change");
  });
  listen("pointercancel", () => {
    gesture.abort();
    if (dragging) tell("change");
  });
}

// A field that ends where it began fires no change, and is then no longer ahead of Python.
function settled({ target: field }) {
  if (field.unsent && !field.form) setTimeout(() => field.unsent && field.isConnected && released({ target: field }));
}

export function listen(stage) {
  stage.addEventListener("click", dropSecondClick, true);
  stage.addEventListener("close", ({ target }) => target.querySelector("[aria-label=Close]")?.click(), true);
  stage.addEventListener("pointerup", (event) => event.target.type === "range" && settled(event));
  const listeners = { click: clicked, input: moved, change: released, submit: submitted, pointerdown: touched, focusout: settled };
  for (const [type, listener] of Object.entries(listeners)) stage.addEventListener(type, listener);
  document.addEventListener("keydown", pressed, true);
}
