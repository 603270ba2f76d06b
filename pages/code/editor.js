// Makes a textarea indent like a code editor, and saves typing that the server has not yet had.

import { isAhead } from "../parts/web/picture.js";
import { saveAtOnce } from "../parts/web/progress.js";

const INDENT = "    ";
let open = null; // the editor on screen
let typing = false;

// Through execCommand, the one way to edit that the browser's undo knows of.
function replace(field, from, to, text) {
  if (field.readOnly || field.value.slice(from, to) === text || !fits(field, text.length - (to - from))) return;
  field.focus();
  field.setSelectionRange(from, to);
  typing = true;
  document.execCommand(text ? "insertText" : "delete", false, text);
  typing = false;
}

function fits(field, added) {
  const longest = Number(field.dataset.longest);
  if (added <= 0 || field.value.length + added <= longest) return true;
  field.say(`That was not added: a draft can have at most ${longest.toLocaleString("en")} characters.`);
  return false;
}

const lineStart = ({ value }, place) => value.slice(0, place).lastIndexOf("\n") + 1;

// Rewrites each line that the selection touches.
function shift(field, rewrite) {
  const { value, selectionStart: start, selectionEnd: end } = field;
  const from = lineStart(field, start);
  const to = `${value}\n`.indexOf("\n", end > start && value[end - 1] === "\n" ? end - 1 : end);
  replace(field, from, to, value.slice(from, to).split("\n").map(rewrite).join("\n"));
  const moved = Math.max(from, end + field.value.length - value.length);
  field.setSelectionRange(start === end ? moved : from, moved);
}

const EDITS = {
  indent: (field) => shift(field, (line) => INDENT + line),
  unindent: (field) => shift(field, (line) => line.replace(/^( {1,4}|\t)/, "")),
  // Puts in the starter or an earlier draft. What stood there joins the earlier drafts.
  put(field, { text }) {
    const known = [...document.querySelectorAll("[data-text]")].some((each) => each.dataset.text === field.value);
    if (!known && !field.readOnly) saveAtOnce({ at: field.dataset.at++, kind: "kept", subject: field.dataset.stage, given: field.value });
    replace(field, 0, field.value.length, text);
  },
  undo(field) {
    field.focus();
    document.execCommand("undo");
  },
};

function breakLine(field) {
  const line = field.value.slice(lineStart(field, field.selectionStart), field.selectionStart);
  const deeper = /^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : "";
  replace(field, field.selectionStart, field.selectionEnd, `\n${line.match(/^[ \t]*/)[0]}${deeper}`);
}

// A phone's keyboard names no keys, so Enter is known by what it is about to do.
function aboutToChange(event) {
  const field = event.target;
  if (typing) return;
  if (event.inputType === "insertLineBreak") {
    event.preventDefault();
    breakLine(field);
  } else if (event.data && !fits(field, event.data.length - (field.selectionEnd - field.selectionStart))) {
    event.preventDefault();
  }
}

function pressed(event, run) {
  const { target: field, key } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    run();
  } else if (key === "Tab" && !field.leaving && !field.readOnly) {
    event.preventDefault();
    EDITS[event.shiftKey ? "unindent" : "indent"](field);
  }
  if (key !== "Shift") field.leaving = key === "Escape";
}

function follow(field) {
  const result = document.querySelector(".result");
  result.classList.toggle("changed", result.dataset.judged !== field.value);
  const numbers = field.value.split("\n").map((_, place) => place + 1).join("\n");
  if (field.previousSibling.textContent !== numbers) field.previousSibling.textContent = numbers;
}

export function attach(field, run, say) {
  if (open !== field) rescue();
  open = Object.assign(field, { say, onkeydown: (event) => pressed(event, run), oninput: () => follow(field) });
  field.onblur = () => (field.leaving = false);
  field.addEventListener("beforeinput", aboutToChange);
  for (const button of field.closest(".desk").querySelectorAll("[data-edit]")) {
    button.onmousedown = (event) => event.preventDefault(); // a phone's keyboard stays up
    button.onclick = () => EDITS[button.dataset.edit](field, button.dataset);
  }
  follow(field);
}

export function rescue({ onlyIfGone } = {}) {
  const field = open;
  if (!field || (onlyIfGone && field.isConnected)) return;
  if (!field.isConnected) open = null;
  if (isAhead(field)) saveAtOnce({ at: field.dataset.at++, kind: "draft", subject: field.dataset.stage, given: field.value });
}

addEventListener("pagehide", () => rescue());
document.addEventListener("visibilitychange", () => document.hidden && rescue());
