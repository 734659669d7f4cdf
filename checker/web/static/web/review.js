// The review queue's keys, and a draft that outlives any other way of leaving the page.
(() => {
  const form = document.getElementById("review");
  const boxes = [...form.querySelectorAll(".boxes :is([type=number], textarea):enabled")];
  const comment = form.elements.comment;
  const shownAs = box => form.elements[`initial-${box.name}`];

  // A draft keeps the value that it was typed over, so the server still sees a colleague's change.
  function keepDraft() {
    const changed = boxes.filter(box => box.value !== shownAs(box).value);
    const draft = changed.map(box => [box.name, box.value, shownAs(box).value]);
    sessionStorage.setItem(form.dataset.draft, JSON.stringify(draft));
  }
  if ("refused" in form.dataset) keepDraft();
  for (const [name, typed, shown] of JSON.parse(sessionStorage.getItem(form.dataset.draft)) ?? []) {
    const box = boxes.find(each => each.name === name);
    if (box) [box.value, shownAs(box).value] = [typed, shown];
  }
  form.addEventListener("input", keepDraft);
  form.addEventListener("submit", event => {
    // A comment on a line is a form of its own, which moving on would lose.
    const unsent = [...document.querySelectorAll(".new-comment textarea")].find(each => each.value.trim());
    if (!unsent) return sessionStorage.removeItem(form.dataset.draft);
    event.preventDefault();
    unsent.form.requestSubmit();
  });

  for (const button of form.querySelectorAll(".usual button")) {
    button.addEventListener("click", () => {
      if (!comment.value.includes(button.value)) comment.value = `${comment.value} ${button.value}`.trim();
      keepDraft();
    });
  }

  const press = id => () => document.getElementById(id)?.click();
  // By the key's place, so that they work in a Russian layout too.
  const keys = {
    KeyJ: press("next"),
    KeyK: press("back"),
    KeyM: () => boxes[0]?.select(),
    KeyC: () => comment.focus(),
  };
  for (let n = 1; n <= 9; n++) keys[`Digit${n}`] = press(`usual-${n}`);

  addEventListener("keydown", event => {
    const box = event.target.closest("input, textarea, select");
    let act;
    if (event.key === "Escape") act = box && (() => box.blur());
    else if (event.ctrlKey || event.metaKey) act = event.key === "Enter" && press("done");
    else if (!event.shiftKey && (event.altKey || !box)) act = keys[event.code];
    if (!act || event.defaultPrevented || event.repeat) return;
    event.preventDefault();
    act();
  });
})();
