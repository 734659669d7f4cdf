// Reloads a report when its file changes. A page from a disk may not read files, so it opens
// itself in a hidden frame, and that copy only says which version it is.
"use strict";
{
  const LOOK_MS = 700, version = document.currentScript.dataset.version;
  if (parent !== window && location.search.startsWith("?version")) {
    parent.postMessage({ version }, "*");
    stop();
  } else if (location.protocol !== "about:") {
    let frame;
    addEventListener("message", event => {
      if (event.source === frame?.contentWindow && event.data.version !== version) location.reload();
    });
    const look = () => {
      frame?.remove();
      frame = Object.assign(document.createElement("iframe"), { hidden: true, src: `?version=${Date.now()}` });
      document.documentElement.append(frame);
    };
    setInterval(() => document.hidden || look(), LOOK_MS);
  }
}
