// Connects the editor and the Run button to the page.

import { commit } from "../parts/web/picture.js";
import { attach, rescue } from "./editor.js";
import { run, stop } from "./runner.js";

let busy = null; // the buttons of the run that is under way

function display(buttons, running, words) {
  const [start, halt, status] = buttons.children;
  const hadFocus = buttons.contains(document.activeElement);
  [start.hidden, halt.hidden, status.textContent] = [running, !running, words];
  buttons.toggleAttribute("data-running", running);
  if (hadFocus) (running ? halt : start).focus();
}

async function start(root, buttons, field) {
  const { files, drafts, about, ...job } = root.data;
  if (busy || !Object.keys(files).length) return;
  if (field?.unsent) field.dispatchEvent(new Event("change", { bubbles: true }));
  job.drafts = field ? { [job.stage]: field.value } : drafts;
  busy = buttons;
  const { report, trouble } = await run(files, job, (words) => display(buttons, true, words));
  busy = null;
  display(buttons, false, trouble ?? "");
  if (report && buttons.isConnected) commit(root, { report, judged: field ? job.drafts[job.stage] : about });
}

export function painted(root) {
  const [buttons, field] = [root.querySelector(".run"), root.querySelector("textarea")];
  const begin = () => start(root, buttons, field);
  buttons.querySelector("[data-run]").onclick = begin;
  buttons.querySelector("[data-stop]").onclick = (event) => event.detail < 2 && stop(); // not a double click on Run
  if (field) attach(field, begin, (words) => (buttons.lastChild.textContent = words));
}

// Back, Forward and links take the editor away without asking it.
new MutationObserver(() => {
  if (busy && !busy.isConnected) stop();
  rescue({ onlyIfGone: true });
}).observe(document.querySelector("#stage"), { childList: true, subtree: true });
