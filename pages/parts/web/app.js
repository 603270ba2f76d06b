// Puts each view on screen: its style and script, its markup, its address and its downloads.

import { followView } from "./address.js";
import { BASE, connection } from "./connection.js";
import { followField, listen, noteAnswer, page } from "./inputs.js";
import { moving } from "./motion.js";
import { keepTyped, restoreTyped } from "./notes.js";
import { commit, isAhead, show } from "./picture.js";
import { keepProgress } from "./progress.js";
import "./theme.js";
import { connect, here, send, wire } from "./wire.js";

const RETRY_MS = 1000;
const [stage, status] = ["#stage", ".connection"].map((each) => document.querySelector(each));
const pageStyle = document.head.appendChild(document.createElement("style"));
const fetched = new Map();
let latest, saved, timer, attempt = 0;

async function asset(address, load) {
  if (address && !fetched.has(address)) fetched.set(address, await load(BASE + address));
  return fetched.get(address);
}

async function text(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function receive(view) {
  latest = view;
  keepProgress(view.progress, view.done);
  if (!import.meta.url.includes(view.edition)) {
    history.replaceState(null, "", BASE + view.address);
    return location.reload(); // the server has been upgraded
  }
  let style, script;
  try {
    // A browser remembers a failed import, so another attempt needs another address.
    const module = (url) => import(attempt ? `${url}?${attempt}` : url);
    [style, script] = await Promise.all([asset(view.style, text), asset(view.script, module)]);
  } catch {
    attempt++;
    return setTimeout(() => view === latest && receive(view), RETRY_MS);
  }
  if (view === latest) paint(view, style ?? "", script ?? {});
}

function paint(view, style, script) {
  const newPage = view.page !== wire.page && wire.page !== null;
  Object.assign(wire, { done: view.done, page: view.page });
  if (pageStyle.textContent !== style) pageStyle.textContent = style;
  page.script = script;
  document.querySelector("body > .opening")?.remove();
  if (newPage) stage.replaceChildren();
  keepingFocus(() => moving(stage, () => show(stage, view.markup)));
  document.title = view.title;
  restoreTyped(stage);
  for (const root of stage.querySelectorAll("[data-script]")) {
    root.data = JSON.parse(root.firstElementChild?.dataset.data ?? "null");
    script.painted?.(root);
  }
  [...stage.querySelectorAll("input")].filter(isAhead).forEach(followField);
  // Not while an input is on its way: that may be the one that closes it.
  if (wire.done === wire.last) stage.querySelector("dialog:not([open])")?.showModal();
  if (newPage) {
    scrollTo(0, 0);
    stage.querySelector("h1").focus({ preventScroll: true });
  }
  clearTimeout(timer);
  const clock = stage.querySelector("[data-after]");
  if (clock && wire.done === wire.last) timer = setTimeout(commit, 1000 * clock.dataset.after, clock, {});
  followView(view);
  if (view.download && view.download.name !== saved) save(view.download);
  showStatus();
  noteAnswer(view.done);
}

// If the control in use is gone, the focus moves to the nearest words that say what happened.
function keepingFocus(change) {
  const [used, around] = [document.activeElement, []];
  for (let part = used; stage.contains(part); part = part.parentElement) around.push(part);
  change();
  if (used.isConnected && used.matches("a, button, input, select, textarea, summary, [tabindex]")) return;
  const said = around.map((part) => part.isConnected && part.querySelector("[role=status][tabindex]"));
  said.find(Boolean)?.focus({ preventScroll: true });
}

function save({ name, filename, data }) {
  saved = name;
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60 * RETRY_MS);
  send({ got: name });
}

function showStatus() {
  const [shown, waiting] = [wire.page !== null, wire.done < wire.last];
  let words = connection.refusal;
  if (shown && !connection.open) words ||= "No connection. What you do now is kept, and sent when it is back.";
  else if (wire.uploading) words ||= "Sending the file…";
  else if (shown && wire.overdue) words ||= "Waiting for the server…";
  if (status.textContent !== words) status.textContent = words;
  stage.toggleAttribute("data-busy", waiting || wire.uploading > 0);
  stage.toggleAttribute("data-stale", waiting && (wire.overdue || !connection.open));
}

wire.onChange = showStatus;
listen(stage);
stage.addEventListener("input", ({ target }) => keepTyped(target));
addEventListener("popstate", () => send({ go: here() }));
connect(receive);
