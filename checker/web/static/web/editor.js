// Turns the problem page's text area into a code editor, and keeps its draft on the server.
// The text area stays the form's field, so the page also works without scripts.
"use strict";

const form = document.querySelector("#submit");
const SAVE_AFTER_MS = 3000;

function keepDraft() {
  const state = form.querySelector("#draft-state");
  let timer = null;

  async function save() {
    clearTimeout(timer);
    timer = null;
    const body = new FormData();
    for (const name of ["csrfmiddlewaretoken", "code", "language"]) {
      body.set(name, form.elements[name].value);
    }
    // A browser lets only a small request outlive its page.
    const keepalive = form.elements.code.value.length < 30000;
    const response = await fetch(form.dataset.draft, { method: "POST", body, keepalive }).catch(() => null);
    const saved = response?.status === 204;
    if (!timer) state.textContent = saved ? state.dataset.saved : state.dataset.failed;
  }

  document.addEventListener("visibilitychange", () => timer && save());
  return function changed() {
    state.textContent = "";
    timer ??= setTimeout(save, SAVE_AFTER_MS);
  };
}

function startEditor(changed) {
  const { code, language } = form.elements;
  const starters = JSON.parse(document.querySelector("#starters").textContent);
  const frame = Object.assign(document.createElement("div"), { id: "editor" });
  code.after(frame);
  code.hidden = true;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const editor = ace.edit(frame, {
    value: code.value,
    theme: dark ? "ace/theme/tomorrow_night" : "ace/theme/textmate",
    useWorker: false,
    showPrintMargin: false,
    fontSize: matchMedia("(max-width: 36rem)").matches ? 16 : 14, // smaller makes a phone zoom in
    enableKeyboardAccessibility: true,
  });

  function highlight() {
    const file = language.selectedOptions[0].dataset.file;
    editor.session.setMode(ace.require("ace/ext/modelist").getModeForPath(file).mode);
  }

  highlight();
  editor.on("change", () => {
    code.value = editor.getValue();
    changed();
  });
  language.addEventListener("change", () => {
    highlight();
    const untouched = ["", ...Object.values(starters)].some((text) => text.trim() === code.value.trim());
    if (untouched) editor.setValue(starters[language.value], -1);
    changed();
  });
  editor.commands.addCommand({
    name: "try",
    bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" },
    exec: () => form.querySelector("#try").click(),
  });
}

function showOwnInput() {
  form.querySelector("#own-input").hidden = form.elements.cases.value !== "own";
}

if (form) {
  startEditor(keepDraft());
  showOwnInput();
  form.elements.cases.addEventListener("change", showOwnInput);
}
