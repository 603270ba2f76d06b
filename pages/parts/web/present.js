// Previous and next from the keyboard or a clicker. Arrows are left to a control that uses them.

function turnPage(event) {
  const usesArrows = event.target.closest("input, textarea, [role=slider], [role=radio], [role=combobox]");
  const arrows = usesArrows ? {} : { ArrowLeft: "previous", ArrowRight: "next" };
  const way = { PageUp: "previous", PageDown: "next", ...arrows }[event.key];
  const link = way && document.querySelector(`.st-key-slide-${way} a`);
  if (!link || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  link.click();
}

function painted() {
  // Before a focused slider sees it: to a slider, Page Down is a long step.
  document.addEventListener("keydown", (window.turnPage ??= turnPage), true);
}
