// The viewer for explorable figures. A chapter computes every frame (see page.explore); this only draws them.
"use strict";

(() => {
  const PLOT = { left: 56, right: 12, top: 8, bottom: 44 };
  // A pinned bar keeps its rank, and waits at the list's nearer edge while that place is out of view.
  const PINNED = "position: sticky; top: 0; bottom: 0; background: white; border-block: 1px solid #767676";

  function make(namespace, tag, attributes = {}, ...children) {
    const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }
  const html = (...parts) => make("1999/xhtml", ...parts);
  const svg = (...parts) => make("2000/svg", ...parts);
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

  // A labelled slider or menu. Its value is the position of the chosen setting.
  function control({ label, settings, slider, start }, id, changed) {
    const input = slider
      ? html("input", { id, type: "range", min: 0, max: settings.length - 1 })
      : html("select", { id }, ...settings.map((text, value) => html("option", { value }, text)));
    const shown = html("output", { for: id });
    const showSetting = () => {
      if (slider) input.setAttribute("aria-valuetext", (shown.value = settings[input.value]));
    };
    input.value = start;
    showSetting();
    input.addEventListener("input", showSetting);
    input.addEventListener("input", changed);
    return { input, element: html("div", {}, html("label", { for: id }, label), input, shown) };
  }

  function drawBars(frame, { colours }) {
    const longest = frame.values[0]?.[1] || 1;
    const rows = frame.values.map(([name, value]) => {
      const colour = colours[frame.highlight.includes(name) ? 1 : 0];
      const bar = html("div", { style: `width: ${(100 * value) / longest}%; background: ${colour}` });
      const number = html("span", {}, value.toFixed(frame.decimals) + frame.unit);
      return html("li", name === frame.pinned ? { style: PINNED } : {}, html("span", {}, name), bar, number);
    });
    const list = html("ol", { class: "explore-bars", tabindex: 0, "aria-label": frame.label }, ...rows);
    return [html("p", {}, html("strong", {}, frame.label)), list];
  }

  // Evenly spaced values as cells between two pixel positions, with round values picked for ticks.
  function axis(values, from, to) {
    const size = (to - from) / values.length;
    const step = values[1] - values[0] || 1;
    const rough = Math.max(step, (step * 45) / Math.abs(size));
    const power = 10 ** Math.floor(Math.log10(rough));
    const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const ticks = [];
    for (let k = Math.ceil(values[0] / gap); k * gap <= values.at(-1) + 1e-9; k++) {
      ticks.push(+(k * gap).toFixed(6));
    }
    return {
      ticks,
      size: Math.abs(size),
      edge: (index) => from + size * (size > 0 ? index : index + 1),
      pixel: (value) => from + size * ((value - values[0]) / step + 0.5),
      index: (pixel) => clamp(Math.floor((pixel - from) / size), 0, values.length - 1),
    };
  }

  function drawRegions(frame, x, y, colours) {
    const paths = frame.legend.map(() => "");
    frame.regions.forEach((row, j) =>
      row.forEach((region, i) => {
        if (region >= 0) paths[region] += `M${x.edge(i)},${y.edge(j)}h${x.size}v${y.size}h${-x.size}z`;
      }),
    );
    return paths.map((d, region) => svg("path", { d, fill: colours[region] }));
  }

  function drawLabels(frame, x, y, width, height) {
    const text = (words, left, top, anchor, more) =>
      svg("text", { x: left, y: top, "text-anchor": anchor, ...more }, words);
    const marks = Object.entries(frame.marks).flatMap(([name, [across, up]]) => {
      const [cx, cy] = [x.pixel(across), y.pixel(up)];
      const label = cx < width / 2 ? text(name, cx + 8, cy + 4, "start") : text(name, cx - 8, cy + 4, "end");
      return [svg("circle", { cx, cy, r: 4 }), label];
    });
    return [
      ...x.ticks.map((tick) => text(tick, x.pixel(tick), height - PLOT.bottom + 16, "middle")),
      ...y.ticks.map((tick) => text(tick, PLOT.left - 6, y.pixel(tick) + 4, "end")),
      text(frame.x_label, (width + PLOT.left) / 2, height - 8, "middle"),
      text(frame.y_label, (PLOT.bottom - height) / 2, 14, "middle", { transform: "rotate(-90)" }),
      ...marks,
    ];
  }

  function describe(frame, i, j) {
    const values = Object.entries(frame.values)
      .filter(([, rows]) => rows[j][i] !== null)
      .map(([label, rows]) => ` ${label}: ${rows[j][i].toFixed(frame.decimals)}.`);
    const region = frame.legend[frame.regions[j][i]] ?? "nothing here";
    return `${frame.x_label} ${frame.x[i]}, ${frame.y_label} ${frame.y[j]}: ${region}.${values.join("")}`;
  }

  // `view.cell` is the cell being read out. It stays put while the controls change the frame.
  function drawGrid(frame, view) {
    const { width, colours, alt } = view;
    const height = clamp(0.65 * width, 300, 460);
    const x = axis(frame.x, PLOT.left, width - PLOT.right);
    const y = axis(frame.y, height - PLOT.bottom, PLOT.top);
    const cursor = svg("rect", { width: x.size, height: y.size, visibility: "hidden" });
    const plot = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": alt, tabindex: 0 });
    plot.append(...drawRegions(frame, x, y, colours), ...drawLabels(frame, x, y, width, height), cursor);
    const hint = "Point at a cell, tap it or use the arrow keys to read it.";
    const readout = html("p", { class: "explore-readout", "aria-live": "polite" }, hint);

    function select(across, up) {
      const [i, j] = (view.cell = [clamp(across, 0, frame.x.length - 1), clamp(up, 0, frame.y.length - 1)]);
      cursor.setAttribute("x", x.edge(i));
      cursor.setAttribute("y", y.edge(j));
      cursor.removeAttribute("visibility");
      readout.textContent = describe(frame, i, j);
    }
    plot.onpointermove = plot.onpointerdown = (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
      select(x.index(point.x), y.index(point.y));
    };
    plot.onkeydown = (event) => {
      const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
      if (!move) return;
      event.preventDefault();
      event.stopPropagation(); // the theme turns the page on an arrow key
      const [i, j] = view.cell ?? [0, 0];
      select(i + move[0], j + move[1]);
    };
    if (view.cell) select(...view.cell);

    const keys = frame.legend.map((name, region) =>
      html("span", {}, html("i", { style: `background: ${colours[region]}` }), name),
    );
    return [html("p", { class: "explore-legend" }, ...keys), plot, readout];
  }

  function explore(script) {
    const { controls, frames, colours } = JSON.parse(script.textContent);
    const figure = document.getElementById(script.dataset.explore);
    const picture = figure.querySelector("img");
    const view = { colours, alt: picture.alt };
    const stage = html("div", { class: "explore-stage" });
    const inputs = controls.map((settings, n) => control(settings, `${figure.id}-control-${n}`, draw));
    const panel = html("div", { class: "explore-controls" }, ...inputs.map(({ element }) => element));

    function draw() {
      const position = controls.reduce((sum, c, n) => sum * c.settings.length + +inputs[n].input.value, 0);
      const frame = frames[position];
      view.width = stage.clientWidth || 600;
      const drawing = (frame.kind === "grid" ? drawGrid : drawBars)(frame, view);
      stage.replaceChildren(...drawing, html("p", {}, frame.note));
    }
    picture.replaceWith(html("div", { class: "explore" }, panel, stage));
    draw();
    addEventListener("resize", () => stage.clientWidth !== view.width && draw());
  }

  document.querySelectorAll("script[data-explore]").forEach(explore);
})();
