// Plays a replay that checker/report/replay.py made, in the markup of templates/player.html.
// Its words go in as text and its pictures through <img>, so nothing in it can run.
"use strict";
{
  const FRAME_MS = 150, MOST_ZOOM = 16, STOPS_WITHOUT_FRAMES = 100, COLOURS = 6;
  const MARGIN = { left: 58, right: 12, top: 8, bottom: 22 };
  const language = document.documentElement.lang || "en";
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const colourOf = line => line.colour === null ? "var(--sk-quiet)" : `var(--sk-${line.colour % COLOURS})`;

  function add(parent, tag, attributes = {}, text = "") {
    const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
    const child = parent.appendChild(document.createElementNS(space, tag));
    for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
    child.textContent = text;
    return child;
  }

  async function load(url) {
    // A report's policy allows no fetch at all, not even of its own data.
    const body = url.startsWith("data:")
      ? new Blob([Uint8Array.from(atob(url.split(",")[1]), c => c.charCodeAt(0))]).stream()
      : (await fetch(url)).body;
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  }

  function roundNumbers(low, high, most, smallestStep = 0) {
    const least = Math.max((high - low) / most, smallestStep);
    if (!(least > 0)) return [low];
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find(k => k * power >= least), first = Math.ceil(low / step);
    return Array.from({ length: most + 1 }, (_, i) => (first + i) * step + 0).filter(n => n <= high);
  }

  function roundNumbersOnLogScale(low, high) {
    if (high - low < 1) return roundNumbers(10 ** low, 10 ** high, 5);
    const powers = roundNumbers(Math.floor(low), high, 5, 1);
    const factors = high - low < 2.2 ? [1, 2, 5] : [1];
    return powers.flatMap(power => factors.map(k => k * 10 ** power))
      .filter(n => Math.log10(n) >= low && Math.log10(n) <= high);
  }

  // Sokol writes a decimal point in every language, as programs do.
  function written(number, options) {
    const parts = new Intl.NumberFormat(language, options).formatToParts(number);
    return parts.map(part => part.type === "decimal" ? "." : part.value).join("");
  }

  function mark(number) {
    const size = Math.abs(number);
    const notation = size >= 1e15 || (size && size < 1e-4) ? "scientific" : size >= 1e6 ? "compact" : "standard";
    return written(number, { notation, maximumSignificantDigits: 7 });
  }

  function inFull(number) {
    const size = Math.abs(number);
    if (size >= 1e15 || size < 1e-4) return mark(number);
    return written(number, size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: size < 1e4 ? 3 : 0 });
  }

  class Chart {
    constructor(parent, panel, seek) {
      this.panel = panel;
      const box = add(parent, "div", { class: "sk-panel" });
      add(box, "strong", {}, panel.title);
      this.svg = add(box, "svg", { role: "img", "aria-label": panel.title });
      const legend = add(box, "div", { class: "sk-legend" });
      const named = panel.lines.filter(line => line.label || panel.lines.length === 1);
      this.readings = named.map(line => {
        const entry = add(legend, "span");
        add(entry, "i", { class: `sk-${line.style}` }).style.color = colourOf(line);
        entry.append(line.label + " ");
        return [line, add(entry, "b")];
      });
      add(legend, "span", { class: "sk-axis" }, `${panel.axis.title} →`);
      this.svg.onpointerdown = this.svg.onpointermove = event => {
        const x = event.clientX - this.svg.getBoundingClientRect().left;
        if (event.buttons) seek((x - this.left) / this.width);
      };
      new ResizeObserver(() => this.draw()).observe(box);
    }

    draw() {
      const { svg, panel: { axis, lines, log } } = this, { width, height } = svg.getBoundingClientRect();
      const scaled = log ? Math.log10 : value => value;
      const values = lines.flatMap(line => line.points.map(point => scaled(point[1])));
      let low = values.reduce((a, b) => Math.min(a, b), Infinity);
      let high = values.reduce((a, b) => Math.max(a, b), -Infinity);
      if (!values.length) low = high = 0;
      const spare = (high - low) / 25 || Math.abs(low) / 10 || 1;
      low -= spare, high += spare;
      const levels = log ? roundNumbersOnLogScale(low, high) : roundNumbers(low, high, 5);
      this.left = Math.max(MARGIN.left, ...levels.map(level => 7 * mark(level).length + 8));
      this.width = width - this.left - MARGIN.right;
      const bottom = height - MARGIN.bottom, x = share => this.left + share * this.width;
      const y = value => bottom - (scaled(value) - low) / (high - low) * (bottom - MARGIN.top);
      svg.replaceChildren();
      for (const level of levels) {
        add(svg, "path", { class: "sk-grid", d: `M${x(0)} ${y(level)}H${x(1)}` });
        add(svg, "text", { x: x(0) - 6, y: y(level) + 4, "text-anchor": "end" }, mark(level));
      }
      const length = axis.end - axis.start, room = clamp(Math.floor(this.width / 85), 2, 8);
      for (const step of roundNumbers(axis.start, axis.end, room, length >= 1 ? 1 : 0)) {
        const at = x((step - axis.start) / (length || 1)), anchor = at > width - 30 ? "end" : "middle";
        add(svg, "path", { class: "sk-grid", d: `M${at} ${MARGIN.top}V${bottom + 4}` });
        add(svg, "text", { x: at, y: height - 4, "text-anchor": anchor }, mark(step));
      }
      for (const line of lines.filter(line => line.points.length)) {
        const corners = line.points.map(([share, value]) => `${x(share)} ${y(value)}`);
        const dots = line.style === "dots" || corners.length === 1;
        const d = dots ? `M${corners.join("h0M")}h0` : `M${corners.join("L")}`;
        add(svg, "path", { class: `sk-${dots ? "dots" : line.style}`, d }).style.stroke = colourOf(line);
      }
      this.cursor = add(svg, "path", { class: "sk-cursor", d: `M${x(0)} 0V${bottom}` });
      this.show(this.at);
    }

    show(at) {
      this.at = at;
      this.cursor?.setAttribute("transform", `translate(${at * this.width})`);
      for (const [line, reading] of this.readings) {
        const point = line.points.findLast(([share]) => share <= at);
        reading.textContent = point ? inFull(point[1]) : "";
      }
    }
  }

  // One program's frames: the picture, if the package draws any, and the judge's word on it.
  class Side {
    constructor(parent, { label, frames }, pieces) {
      Object.assign(this, { frames, pieces });
      const box = add(parent, "div");
      if (label) add(box, "strong", {}, label);
      if (frames.some(frame => frame.picture)) this.addStage(box);
      this.caption = add(box, "p", { class: "sk-caption" });
    }

    addStage(box) {
      const stage = this.stage = add(box, "div", { class: "sk-stage" });
      const image = this.image = add(stage, "img", { draggable: "false" });
      let ratio = Infinity;  // of the tallest picture yet, so that the page does not jump about
      image.onload = () => {
        ratio = Math.min(ratio, image.naturalWidth / image.naturalHeight || 1);
        stage.style.setProperty("--ratio", ratio);
      };
      stage.onpointermove = event => {
        if (event.buttons && event.pointerType === "mouse") stage.scrollBy(-event.movementX, -event.movementY);
      };
    }

    show(at) {
      const frame = this.frames.findLast(each => each.at <= at) ?? this.frames[0];
      if (frame === this.shown) return;
      const { picture, caption, invalid } = this.shown = frame;
      this.caption.textContent = caption;
      this.caption.classList.toggle("sk-bad", Boolean(invalid));
      if (!this.image) return;
      this.image.alt = caption;
      this.image.style.visibility = picture ? "" : "hidden";
      if (picture) this.image.src = `data:${picture.type};base64,${btoa(picture.pieces.map(n => this.pieces[n]).join("<"))}`;
    }

    // The point at these shares of the stage's width and height stays where it is.
    zoom(from, to, across, down) {
      const { stage } = this, x = across * stage.clientWidth, y = down * stage.clientHeight;
      const left = (stage.scrollLeft + x) * to / from - x, top = (stage.scrollTop + y) * to / from - y;
      this.image.style.width = `${100 * to}%`;
      stage.classList.toggle("sk-zoomed", to > 1);
      stage.scrollTo(left, top);
    }
  }

  customElements.define("sokol-replay", class extends HTMLElement {
    async connectedCallback() {
      if (this.loading) return;
      const { panels, sides, pieces } = await (this.loading = load(this.getAttribute("src")));
      // Small data can arrive before the rest of the page has been read.
      if (document.readyState === "loading") await new Promise(done => addEventListener("DOMContentLoaded", done));
      const part = selector => this.querySelector(selector);
      this.sides = sides.map(side => new Side(part(".sk-sides"), side, pieces));
      this.staged = this.sides.filter(side => side.stage);
      this.charts = panels.map(panel => new Chart(part(".sk-panels"), panel, at => this.seek(at)));
      this.dataset.stages = this.staged.length;
      const places = sides.flatMap(side => side.frames.map(frame => frame.at));
      this.stops = places.length
        ? [...new Set(places)].sort((a, b) => a - b)
        : Array.from({ length: STOPS_WITHOUT_FRAMES + 1 }, (_, i) => i / STOPS_WITHOUT_FRAMES);
      this.last = this.stops.length - 1;
      this.scale = 1;

      this.slider = Object.assign(part("input"), { max: this.last });
      this.slider.oninput = () => this.go(this.slider.valueAsNumber);
      this.button = part(".sk-play");
      this.button.onclick = () => this.toggle();
      for (const button of this.querySelectorAll(".sk-zoom")) {
        button.hidden = !this.staged.length;
        button.onclick = () => this.zoom(button.value);
      }
      for (const { stage } of this.staged) this.listenTo(stage);
      this.onkeydown = event => this.press(event);
      part(".sk-controls").hidden = part(".sk-keys").hidden = false;
      part(".sk-unplayed").remove();
      this.show(this.last);
    }

    disconnectedCallback() {
      clearInterval(this.timer);
    }

    listenTo(stage) {
      const zoomAt = (event, factor) => {
        const box = stage.getBoundingClientRect();
        event.preventDefault();
        this.zoom(factor, (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
      };
      stage.ondblclick = event => zoomAt(event, 2);
      // A pinch on a touchpad comes as the wheel with Ctrl.
      stage.onwheel = event => { if (event.ctrlKey) zoomAt(event, Math.exp(-clamp(event.deltaY, -30, 30) / 100)); };
      stage.onscroll = () => {
        for (const other of this.staged) if (other.stage !== stage && stage.matches(":hover")) other.stage.scrollTo(stage.scrollLeft, stage.scrollTop);
      };
    }

    press(event) {
      const action = {
        " ": () => this.toggle(),
        ArrowLeft: () => this.go(this.index - 1),
        ArrowRight: () => this.go(this.index + 1),
        Home: () => this.go(0),
        End: () => this.go(this.last),
        "+": () => this.zoom(2),
        "=": () => this.zoom(2),
        "-": () => this.zoom(0.5),
      }[event.key];
      const pressesButton = event.key === " " && event.target.matches("button");
      if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }

    show(index) {
      this.slider.value = this.index = clamp(index, 0, this.last);
      for (const each of [...this.sides, ...this.charts]) each.show(this.stops[this.index]);
    }

    go(index) {
      this.pause();
      this.show(index);
    }

    seek(at) {
      const distances = this.stops.map(stop => Math.abs(stop - at));
      this.go(distances.indexOf(Math.min(...distances)));
    }

    pause() {
      this.timer = clearInterval(this.timer);
      this.button.textContent = this.button.dataset.play;
    }

    toggle() {
      if (this.timer) return this.pause();
      if (this.index === this.last) this.show(0);
      this.button.textContent = this.button.dataset.pause;
      this.timer = setInterval(() => this.index < this.last ? this.show(this.index + 1) : this.pause(), FRAME_MS);
    }

    zoom(factor, across = 0.5, down = 0.5) {
      const scale = clamp(this.scale * factor, 1, MOST_ZOOM);
      for (const side of this.staged) side.zoom(this.scale, scale, across, down);
      this.scale = scale;
    }
  });

  // A notebook cannot look into its frame, so it asks how tall the page is.
  addEventListener("message", event => {
    if (event.source !== parent || event.data !== "height") return;
    const page = document.documentElement;
    new ResizeObserver(() => parent.postMessage(page.offsetHeight, "*")).observe(page);
  });
}
