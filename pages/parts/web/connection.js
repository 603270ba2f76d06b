// One socket to the server, which is opened again whenever it is lost.

export const BASE = new URL("../../../../", import.meta.url).href; // this file is web/EDITION/parts/web/…
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 3000;
const FULL_PAUSE_MS = 10_000;
const PATIENCE_MS = 4000; // for any word from the server
const HEARTBEAT_MS = 20_000;
const TOO_BIG = 1009;

let socket, hooks, retry, watchdog;
let failures = 0; // in a row
let silences = 0; // and how many of them were only that, as on a very slow link
export const connection = {
  open: false,
  refusal: "", // what the server said when it last turned this tab away
  ticket: document.body.dataset.ticket, // see host/guard.py
};

export function transmit(message) {
  if (connection.open) socket.send(JSON.stringify(message));
}

function expectWord() {
  watchdog ??= setTimeout(() => {
    silences++;
    lost({});
  }, PATIENCE_MS * 2 ** silences);
}

// A connection can die without a word, as when a phone changes its network.
export function probe() {
  if (!socket) return connect();
  transmit({});
  expectWord();
}

function heard() {
  clearTimeout(watchdog);
  watchdog = null;
}

function connect() {
  clearTimeout(retry);
  socket = new WebSocket(`${BASE.replace(/^http/, "ws")}socket?ticket=${connection.ticket}`);
  expectWord();
  socket.onclose = lost;
  socket.onopen = () => {
    connection.open = true;
    hooks.onOpen();
    transmit({});
  };
  socket.onmessage = ({ data }) => {
    heard();
    failures = 0;
    connection.refusal = "";
    if (data === "{}") return hooks.onChange();
    silences = 0;
    hooks.onView(JSON.parse(data));
  };
}

// A whole hall loses its Wi-Fi in the same moment, so each tab waits for a time of its own.
function lost({ code, reason }) {
  if (!connection.open) renewTicket();
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  heard();
  socket = null;
  connection.open = false;
  if (code === TOO_BIG) reason = "This page has more to send than the server takes.";
  if (reason) connection.refusal = reason;
  const longest = reason ? FULL_PAUSE_MS : Math.min(FIRST_PAUSE_MS * 2 ** failures++, LONGEST_PAUSE_MS);
  retry = setTimeout(connect, (longest * (1 + 2 * Math.random())) / 3);
  hooks.onChange();
}

// A browser does not say why a socket was refused. A restarted server has another ticket.
async function renewTicket() {
  try {
    const answer = await fetch(`${BASE}ticket`);
    if (answer.ok) connection.ticket = await answer.text();
    else if (answer.status === 403) connection.refusal = (await answer.text()).slice(0, 200);
  } catch {
    // The server is away.
  }
  hooks.onChange();
}

export function start(given) {
  hooks = given;
  connect();
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  setInterval(() => connection.open && probe(), HEARTBEAT_MS);
}
