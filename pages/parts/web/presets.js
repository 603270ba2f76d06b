// A preset stands below the lab that it changes, so bring the lab back into view.

function painted(root) {
  root.firstChild.onclick = (event) => {
    if (event.target.closest("button")) document.querySelector(".st-key-toolbar").scrollIntoView();
  };
}
