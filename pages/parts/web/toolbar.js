// The seed box, and previous and next from the keyboard or a clicker.

function committing(root) {
  const input = root.querySelector("input");
  const seed = Math.min(Math.max(Math.round(input.valueAsNumber || 0), input.min), input.max);
  input.value = seed;
  return { seed };
}

function turnPage(event) {
  // Arrows are left to a control that uses them.
  const usesArrows = event.target.closest("input, textarea, [role=radio], .picture [tabindex]");
  const arrows = usesArrows ? {} : { ArrowLeft: "previous", ArrowRight: "next" };
  const way = { PageUp: "previous", PageDown: "next", ...arrows }[event.key];
  const button = way && document.querySelector(`.lab-tools .${way}`);
  if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

function painted() {
  // Before a focused slider sees it: to a slider, Page Down is a long step.
  document.addEventListener("keydown", (window.turnPage ??= turnPage), true);
}
