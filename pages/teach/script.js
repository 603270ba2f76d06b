import { upload, wire } from "../parts/web/wire.js";

const LOOK_MS = 30;
let queue = Promise.resolve();

// One after another: the server holds one upload for a tab at a time.
async function sendAll(files, { to, limit }) {
  for (const file of files) {
    await upload(file, to, Number(limit));
    while (wire.done < wire.last) await new Promise((done) => setTimeout(done, LOOK_MS));
  }
}

export function painted(root) {
  const field = root.querySelector("input[type=file]");
  field.multiple = true;
  field.onchange = (event) => {
    event.stopPropagation();
    const files = [...field.files];
    field.value = "";
    queue = queue.then(() => sendAll(files, field.dataset));
  };
}

document.addEventListener("click", ({ target }) => target.matches("[data-prints]") && print());

// A due time goes with its offset from UTC, which summer time may change.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.get("due")) formData.set("zone", -new Date(formData.get("due")).getTimezoneOffset());
}, true);

// The clicker goes on working after a click into a framed page.
document.addEventListener("load", ({ target }) => target.contentDocument?.addEventListener("keydown", (event) => {
  if (!["PageUp", "PageDown"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, bubbles: true }));
}, true), true);
