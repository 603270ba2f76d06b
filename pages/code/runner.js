// Runs the checks in a worker, which is ended on Stop or at the time limit.

import { BASE } from "../parts/web/connection.js";

const LONGEST_REPORT = 200_000;
let worker = null;
let finish = () => {};

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// A worker from a data: address has no origin, so none of the app's storage is open to it.
async function newWorker(addresses) {
  const source = await (await fetched(new URL("worker.js", import.meta.url))).text();
  const read = async ([name, address]) => [name, await (await fetched(BASE + address)).arrayBuffer()];
  const files = Object.fromEntries(await Promise.all(Object.entries(addresses).map(read)));
  const made = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  made.postMessage({ files }, Object.values(files));
  return made;
}

function end(outcome) {
  worker?.then((each) => each.terminate(), () => {});
  worker = null;
  finish(outcome);
}

export const stop = () => end({ trouble: "Stopped." });

const failed = (message, got) => ({ report: JSON.stringify({ passed: false, message, got }) });
const notStarted = (why) => end({ trouble: `Python could not start here (${why}). Try again, or download the file below.` });

// Gives {report}, or {trouble} if the code was not judged.
export function run(addresses, job, say) {
  let clock;
  say(worker ? "Running…" : "Starting Python…");
  const mine = (worker ??= newWorker(addresses));

  function heard({ data }) {
    if (worker !== mine) return;
    if (data?.started) {
      say(`Running ${data.started}…`);
      const late = `Your code for ${data.started} was stopped after ${job.seconds} seconds. Look for a loop that never ends.`;
      clearTimeout(clock);
      clock = setTimeout(end, 1000 * job.seconds, failed(late));
    } else if (data?.report) finish({ report: String(data.report).slice(0, LONGEST_REPORT) });
    else if (clock) end(failed("Python could not finish the checks.", String(data?.error).slice(-500)));
    else notStarted(data?.error);
  }

  mine.then(
    (each) => Object.assign(each, { onmessage: heard, onerror: ({ message }) => heard({ data: { error: message } }) }).postMessage({ job }),
    (error) => heard({ data: { error: error.message } }),
  );
  return new Promise((resolve) => (finish = resolve)).finally(() => clearTimeout(clock));
}
