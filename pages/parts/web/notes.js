// What outlives a reload beside the address. Where storage is blocked or full, all else still works.
//
//   notes   Python's (host/notes.py), until the tab is closed
//   typed   what stands in a [data-keeps] field, for as long
//   made    what the learner has made by hand on each page, for good

import { BASE } from "./connection.js";

const [NOTES, TYPED, MADE] = ["notes", "typed", "made"].map((name) => `forest-lab-${name}`);

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {}
}

// A reload goes on with the visit. An address that was typed or followed begins a new one.
export function recallNotes() {
  const { page, tab, visit } = read("sessionStorage", NOTES);
  const same = BASE + page === location.origin + location.pathname && performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const made = Object.entries(read("localStorage", MADE)).filter(([, query]) => typeof query === "string");
  return { notes: { tab, visit: same ? visit : {} }, made: Object.fromEntries(made) };
}

export function keepNotes({ notes, made, page }, before) {
  if (notes !== before.notes || page !== before.page) write("sessionStorage", NOTES, { tab: notes.tab, visit: notes.visit, page });
  // Only what this tab has changed: another may have made something since.
  const changed = Object.entries(made).filter(([name, text]) => text !== before.made[name]);
  if (changed.length) write("localStorage", MADE, { ...read("localStorage", MADE), ...Object.fromEntries(changed) });
}

const heldBy = (field) => (field.type === "checkbox" ? "checked" : "value");

export function keepTyped(field) {
  if (field.dataset.keeps) write("sessionStorage", TYPED, { ...read("sessionStorage", TYPED), [field.dataset.keeps]: field[heldBy(field)] });
}

export function restoreTyped(stage) {
  for (const field of stage.querySelectorAll("[data-keeps]")) {
    if (field.restored === field.dataset.keeps) continue;
    field.restored = field.dataset.keeps;
    const kept = read("sessionStorage", TYPED)[field.restored];
    if (kept) Object.assign(field, { [heldBy(field)]: kept, unsent: true });
  }
}

export function forgetNotes() {
  sessionStorage.removeItem(TYPED);
  localStorage.removeItem(MADE);
}
