// Shows the markup that Python sends, and reports what the learner does to it.
//
// A click on [data-set] commits the settings that it spells. Releasing an <input name> commits
// every named input. A page's own script is appended to this one and may define:
//   painted(root)            after each paint from Python
//   dragged(root, input)     while an input moves, to repaint without the server
//   committing(root)         the settings to commit on release, if they are not the inputs' values
// `root.data` is Python's data, and `root.commit({name: value})` changes settings.

const QUIET_MS = 250;

// Edits the nodes in place, so that focus stays where it is and CSS transitions run.
function morph(shown, wanted) {
  const old = [...shown.childNodes];
  const fresh = [...wanted.childNodes];
  fresh.forEach((node, place) => {
    const twin = old[place];
    if (!twin) shown.append(node);
    else if (twin.nodeName !== node.nodeName || twin.id !== node.id) twin.replaceWith(node);
    else if (node.nodeType !== Node.ELEMENT_NODE) {
      if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue; // or it is laid out again
    } else {
      for (const name of twin.getAttributeNames()) if (!node.hasAttribute(name)) twin.removeAttribute(name);
      for (const { name, value } of node.attributes) if (twin.getAttribute(name) !== value) twin.setAttribute(name, value);
      if (node.nodeName === "INPUT") twin.value = node.value;
      morph(twin, node);
    }
  });
  old.slice(fresh.length).forEach((node) => node.remove());
}

function show(element, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  morph(element, template.content);
}

// Fills every [data-slot] of that name on the page, in whichever picture it stands.
function fill(slots) {
  for (const [name, markup] of Object.entries(slots)) {
    document.querySelectorAll(`[data-slot="${name}"]`).forEach((slot) => show(slot, markup));
  }
}

function inputValues(root) {
  return Object.fromEntries([...root.querySelectorAll("input[name]")].map((input) => [input.name, input.value]));
}

function listen(root) {
  root.onclick = (event) => {
    const target = event.target.closest("[data-set]");
    if (target) root.commit(Object.fromEntries(new URLSearchParams(target.dataset.set)));
  };
  root.oninput = (event) => {
    root.movedAt = performance.now();
    if (typeof dragged === "function") dragged(root, event.target);
  };
  root.onchange = () => root.commit(typeof committing === "function" ? committing(root) : inputValues(root));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".picture");
  root.commit = (settings) => setTriggerValue("commit", settings);
  listen(root);

  const paint = () => {
    // An answer to an earlier release must not pull back a control that has moved on since.
    if (root.querySelector("input:active") || performance.now() - root.movedAt < QUIET_MS) {
      root.timer = setTimeout(paint, QUIET_MS / 5);
      return;
    }
    root.data = data.data;
    show(root, data.markup);
    root.role = data.alt ? "figure" : null;
    root.ariaLabel = data.alt || null;
    if (typeof painted === "function") painted(root);
    if (data.timer) root.timer = setTimeout(() => setTriggerValue("tick", true), 1000 * data.timer.seconds);
  };
  clearTimeout(root.timer);
  paint();
  return () => clearTimeout(root.timer);
}
