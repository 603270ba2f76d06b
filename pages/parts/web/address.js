// The address bar and the history. A new page or step is a new entry, and any other change replaces one.

import { BASE } from "./connection.js";
import { send, wire } from "./wire.js";

const RETRY_MS = 1000;
const NATIVE = document.body.dataset.native.split(" ").filter(Boolean).map((path) => BASE + path);
let retry;

// Whether the socket can take the learner there. An ordinary Streamlit page has to be loaded.
export const isDrawn = (href) => href.startsWith(BASE) && !NATIVE.includes(href.split(/[?#]/)[0]);

function write(how, place, url) {
  try {
    if (url.href !== location.href || place !== history.state?.place) history[how]({ place }, "", url);
  } catch {
    // Safari limits how often the address may change.
  }
}

// Settings go into the address at once, so that a copy or a reload need not wait for the server.
export function changeSettings(values) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) url.searchParams.set(name, value);
  if (url.origin + url.pathname === BASE + wire.page) write("replaceState", history.state?.place, url);
  return send({ values });
}

export function followView(view) {
  clearTimeout(retry);
  if (wire.done < wire.last) return;
  const [url, place] = [new URL(view.address, BASE), history.state?.place];
  const moved = place && place !== view.place;
  // One view may answer both a change and a move. The entry that is left must still get the change.
  if (moved && place in view.left) write("replaceState", place, new URL(view.left[place], BASE));
  write(moved && url.href !== location.href ? "pushState" : "replaceState", view.place, url);
  if (location.href !== url.href) retry = setTimeout(followView, RETRY_MS, view);
}
