// Numbers the learner's inputs, and keeps each until a view has answered it. See site.py.

import { BASE, connected, transmit } from "./streamlit.js";
import { keys, makeKeys, newSecret } from "./keys.js";

const RESEND_MS = 2500;
const SECRET = newSecret();

let outbox = [];
let resend;
export const wire = {
  last: 0, // the number of the latest input
  done: 0, // and of the latest that the view on screen has answered
  page: null, // the page on screen
  address: here(),
  overdue: false,
  uploading: 0,
  onChange: () => {},
};

export function here() {
  return (location.origin + location.pathname + location.search).slice(BASE.length);
}

export function flush() {
  transmit({ tab: SECRET, keys: keys(), origin: BASE, at: wire.address, done: wire.done, inputs: outbox });
  clearTimeout(resend);
  resend = setTimeout(() => {
    wire.overdue = true;
    flush();
  }, RESEND_MS);
  wire.onChange();
}

// The input's number. Unless it says otherwise, it is meant for the page on screen.
export function send(input) {
  if ([...document.querySelectorAll("[data-needs-key]")].some((each) => each.dataset.to === input.to)) makeKeys();
  outbox.push({ n: ++wire.last, page: wire.page, ...input });
  flush();
  return wire.last;
}

export function answered(view) {
  if (view.done > wire.done || view.done === wire.last) wire.overdue = false;
  outbox = outbox.filter(({ n }) => n > view.done);
  if (!outbox.length) clearTimeout(resend);
  Object.assign(wire, { done: view.done, page: view.page, address: view.address });
}

// The bytes go beside the connection, and then an ordinary input says what became of them.
export async function upload(file, to, limit) {
  const page = wire.page;
  wire.uploading++;
  wire.onChange();
  if (file.size <= limit && connected()) {
    await fetch(`${BASE}upload`, { method: "PUT", headers: { "X-Tab": SECRET }, body: file }).catch(() => {});
  }
  wire.uploading--;
  send({ page, to, values: { filename: file.name, size: file.size } });
}
