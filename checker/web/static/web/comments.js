// A click on a line of code moves its file's comment form under that line.
for (const form of document.querySelectorAll(".new-comment")) {
  const lines = form.closest("section").querySelectorAll(".source > span");
  lines.forEach((line, index) => {
    line.addEventListener("click", () => {
      if (!getSelection().isCollapsed) return; // the reader is selecting text
      form.elements.line.value = index + 1;
      line.after(form);
      form.elements.text.focus();
    });
  });
}
