// Buttons that copy a sample or a sign-in link.
"use strict";

// navigator.clipboard exists only over HTTPS, which a classroom's server may lack.
function copy(button, text) {
  getSelection().selectAllChildren(text);
  if (!document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  button.classList.add("copied");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => copy(button, button.closest("li").querySelector(".secret")));
}
for (const sample of document.querySelectorAll(".statement .language-sample")) {
  const button = document.querySelector("#copy-sample").content.firstElementChild.cloneNode(true);
  button.addEventListener("click", () => copy(button, sample));
  sample.parentElement.before(button);
}
