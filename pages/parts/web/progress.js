// Adds Python's events to the progress in localStorage, and reports it to a page that asks.
// Each write starts from a fresh read, and text that is damaged or newer is left as it is.

import { forgetNotes } from "./notes.js";
import { send, wire } from "./wire.js";

const KEY = "forest-lab-progress";
const RACE_MS = 2000;

const tab = { saved: new Set(), recent: [], erased: "", asked: false, lasting: false };
let orders = { add: {} }; // the latest, from host/progress.py
let told = null; // the report that the server's copy amounts to, with the batches saved since
let reportedAs = 0;

const identity = (event) => JSON.stringify(Object.entries(event).sort());

function opened(text, blank) {
  if (!text) return blank;
  try {
    const held = JSON.parse(text);
    const ours = held.format === blank.format && held.version === blank.version;
    return ours && held.events.every((each) => Number.isInteger(each.at) && typeof each.kind === "string") && held;
  } catch {
    return false;
  }
}

// Only a stage's latest draft is kept, so that drafts cannot fill the storage.
function withoutOldDrafts(events) {
  const latest = new Map();
  for (const each of events) if (each.kind === "draft" && !(latest.get(each.subject)?.at > each.at)) latest.set(each.subject, each);
  return events.filter((each) => each.kind !== "draft" || latest.get(each.subject) === each);
}

function add(events, blank) {
  const held = opened(localStorage.getItem(KEY), blank);
  if (!held) return false;
  const known = new Set(held.events.map(identity));
  const fresh = events.filter((event) => !known.has(identity(event)));
  if (fresh.length) localStorage.setItem(KEY, JSON.stringify({ ...held, events: withoutOldDrafts([...held.events, ...fresh]) }));
  return true;
}

function carryOut({ add: batches, write, erase, blank }) {
  if (erase && erase !== tab.erased) {
    localStorage.removeItem(KEY);
    forgetNotes();
    Object.assign(tab, { erased: erase, recent: [] });
  }
  for (const [name, events] of Object.entries(write ? batches : {})) {
    const before = localStorage.getItem(KEY) ?? "";
    if (tab.saved.has(name) || !add(events, blank)) continue;
    tab.saved.add(name);
    tab.recent.push({ events, until: performance.now() + RACE_MS });
    if (told?.text === before) told.text = localStorage.getItem(KEY) ?? "";
  }
}

// Two tabs that write in the same instant both start from the old text. The loser adds its own again.
function mend(blank) {
  tab.recent = tab.recent.filter(({ until }) => until > performance.now());
  if (tab.recent.length) add(tab.recent.flatMap(({ events }) => events), blank);
}

// Firefox puts the question to the learner, so it waits for a page that shows their progress.
async function askToLast() {
  tab.asked = true;
  tab.lasting = Boolean(await navigator.storage?.persist?.().catch(() => false));
  keepProgress();
}

function obeyAndReport() {
  const report = { text: "", fault: "", erased: orders.erase, lasting: tab.lasting };
  try {
    report.text = localStorage.getItem(KEY) ?? "";
    carryOut(orders);
    mend(orders.blank);
    report.text = localStorage.getItem(KEY) ?? "";
  } catch (error) {
    report.fault = error.name === "QuotaExceededError" ? "full" : "blocked";
  }
  return report;
}

const batches = (saved) => Object.entries(orders.add).filter(([name]) => tab.saved.has(name) === saved);

export function keepProgress(latest = orders, done = wire.done) {
  orders = latest;
  if (!orders.shown && !orders.erase && !batches(false).length && !tab.recent.length) return;
  const report = obeyAndReport();
  if (orders.shown && report.text && !tab.asked) askToLast();
  const known = orders.reported && ["text", "fault", "lasting"].every((part) => report[part] === told?.[part]);
  if ((orders.erase || (orders.shown && !known)) && done >= reportedAs) {
    told = { ...report };
    reportedAs = send({ report });
  }
}

// For an event that cannot wait for the server, because the page is about to go.
export function saveAtOnce(event) {
  try {
    add([event], orders.blank);
  } catch {
    // A page that shows progress says that storage is blocked or full.
  }
  keepProgress();
}

wire.withEachInput = () => ({ saved: batches(true).map(([name]) => name) });
wire.withHello = () => ({ report: orders.shown ? { ...obeyAndReport(), erased: "" } : null, unsaved: Object.fromEntries(batches(false)) });
addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY && key !== null) return;
  if (newValue === null) tab.recent = [];
  keepProgress();
});
