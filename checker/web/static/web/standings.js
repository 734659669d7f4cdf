// The clock, a projector's turning of pages, and enlarging a picture.
// htmx replaces the table when it changes.
const TURN_MS = 10000;
let page = 0;

function tick() {
  const clock = document.querySelector("[data-left]");
  if (!clock) return;
  // The server says how long is left, since this computer's clock may be wrong.
  clock.ends ??= Date.now() + 1000 * clock.dataset.left;
  const left = Math.round((clock.ends - Date.now()) / 1000);
  const days = left >= 86400 ? `${Math.floor(left / 86400)} ${clock.dataset.days} ` : "";
  clock.textContent = left > 0 ? days + new Date(1000 * left).toISOString().slice(11, 19) : clock.dataset.over;
}

function turn(by) {
  const ladder = document.querySelector(".hall .ladder");
  if (!ladder) return;
  const gap = parseFloat(getComputedStyle(ladder).columnGap);
  const pages = Math.ceil(ladder.scrollWidth / (ladder.clientWidth + gap));
  page = (page + by + pages) % pages;
  ladder.scrollLeft = page * (ladder.clientWidth + gap);
}

tick();
setInterval(tick, 250);
let turning = setInterval(turn, TURN_MS, 1);
document.addEventListener("htmx:afterSwap", () => { tick(); turn(0); });
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault(); // a forgotten tab asks for nothing
});
document.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("offline").hidden = [200, 204].includes(event.detail.xhr.status);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".gallery img")) event.target.click();
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (!by) return;
  turn(by);
  clearInterval(turning);
  turning = setInterval(turn, TURN_MS, 1);
});
document.addEventListener("click", (event) => {
  if (event.target.matches("[data-full-screen]")) document.documentElement.requestFullscreen();
  if (event.target.matches(".gallery img")) event.target.classList.toggle("enlarged");
});
