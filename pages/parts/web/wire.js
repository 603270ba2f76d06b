// Numbers the learner's inputs, and keeps each until a view has answered it. See host/wire.py.

import { BASE, connection, probe, start, transmit } from "./connection.js";
import { keys, newSecret, prepareKeys } from "./keys.js";
import { keepNotes, recallNotes } from "./notes.js";

const OVERDUE_MS = 2000;
const MOST_INPUTS = Number(document.body.dataset.mostInputs);
const SEAM = "<div";
const SECRET = newSecret();

let outbox = [];
let transmitted = 0; // the number of the latest input that this connection has carried
let overdue;
let view = { address: here(), done: 0, ...recallNotes() }; // the latest: all that a server needs to go on
export const wire = {
  last: 0, // the number of the latest input
  done: 0, // and of the latest that the view on screen has answered
  page: null, // the page on screen
  overdue: false,
  uploading: 0,
  onChange: () => {},
  withEachInput: () => ({}),
  withHello: () => ({}),
};

export function here() {
  return (location.origin + location.pathname + location.search).slice(BASE.length);
}

function flush(more) {
  const inputs = outbox.slice(0, MOST_INPUTS).filter(({ n }) => n > transmitted);
  if (!connection.open || !(inputs.length || more)) return;
  transmit({ keys: keys(), inputs, ...more });
  transmitted = inputs.at(-1)?.n ?? transmitted;
}

function greet() {
  const { address: at, done, notes, made } = view;
  transmitted = 0;
  flush({ hello: { tab: SECRET, origin: BASE, at, done, notes, made, ...wire.withHello() } });
}

// A late answer is no reason to send again, only to ask whether the server is still there.
function awaitAnswer() {
  overdue ??= setTimeout(() => {
    wire.overdue = true;
    if (connection.open) probe();
    wire.onChange();
  }, OVERDUE_MS);
}

// The input's number. Unless it says otherwise, it is meant for the page on screen.
export function send(input) {
  prepareKeys([...document.querySelectorAll("[data-needs-key]")].find((each) => each.dataset.to === input.to)?.dataset.needsKey);
  outbox.push({ n: ++wire.last, page: wire.page, ...wire.withEachInput(), ...input });
  flush();
  awaitAnswer();
  wire.onChange();
  return wire.last;
}

// The server sends only the parts of a view that have changed.
function take(changes) {
  const before = view;
  view = { ...view, ...changes };
  if (changes.markup) {
    const known = (before.markup ?? "").split(SEAM);
    view.markup = changes.markup.map((piece) => (typeof piece === "number" ? known[piece] : piece)).join(SEAM);
  }
  keepNotes(view, before);
  if (view.done > before.done) {
    outbox = outbox.filter(({ n }) => n > view.done);
    clearTimeout(overdue);
    [overdue, wire.overdue] = [null, false];
    flush();
    if (outbox.length) awaitAnswer();
  }
  return view;
}

export function connect(onView) {
  start({ onOpen: greet, onView: (changes) => onView(take(changes)), onChange: wire.onChange });
}

// The bytes go beside the connection, and then an ordinary input says what became of them.
export async function upload(file, to, limit) {
  const page = wire.page;
  wire.uploading++;
  wire.onChange();
  if (file.size <= limit && connection.open) {
    const request = { method: "PUT", headers: { "X-Tab": SECRET }, body: file };
    await fetch(`${BASE}upload?ticket=${connection.ticket}`, request).catch(() => {});
  }
  wire.uploading--;
  send({ page, to, values: { filename: file.name, size: file.size } });
}
