// The secrets by which a class knows this browser: its own first, and then those of recovery links.
// They travel only over the connection. Where storage is blocked, they last as long as the tab.

const KEY = "forest-lab-keys";
const MOST = 20;
let unsaved = null;

export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function held() {
  try {
    return unsaved ?? localStorage.getItem(KEY)?.match(/[0-9a-f]{32}/g) ?? [];
  } catch {
    return [];
  }
}

// A link never replaces the browser's own secret, so it cannot make anyone act as its sender.
function makeKeys(...recovered) {
  const [own = newSecret(), ...others] = held();
  hold([own, ...recovered, ...others]);
}

// Before an input whose element has [data-needs-key]. It can ask for a "new" own key, or for one
// "instead" of the last.
export function prepareKeys(need) {
  if (need === "new") hold([newSecret(), ...held()]);
  else if (need === "instead") hold([newSecret(), ...held().slice(1)]);
  else if (need) makeKeys();
}

function hold(wanted) {
  const all = [...new Set(wanted)].slice(0, MOST);
  try {
    localStorage.setItem(KEY, all.join(" "));
  } catch {
    unsaved = all;
  }
}

export function keys() {
  if (location.hash.startsWith("#key=")) {
    const recovered = location.hash.match(/[0-9a-f]{32}/) ?? [];
    history.replaceState(history.state, "", location.pathname + location.search);
    makeKeys(...recovered);
  }
  return held();
}

keys(); // a recovery link leaves the address bar before anything else happens
