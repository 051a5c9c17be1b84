// Plotly.react takes some 50 ms however little has changed. Most steps of a drag leave a figure's
// axes and legend as they are, and then this moves the marks that Plotly made, in a few.

// Each run of points between gaps is a line, or a closed outline.
function pathOf({ x, y }, across, down, end) {
  const step = (at) => `${at && x[at - 1] !== null ? "L" : "M"}${across.l2p(x[at])},${down.l2p(y[at])}`;
  return x.map((value, at) => (value === null ? end : step(at))).join("");
}

function canvasOf(width, height) {
  return element("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
}

// A pixel for each entry, as Plotly has it.
function imageOf({ z, zmin, zmax, colorscale }) {
  const scale = canvasOf(256, 1);
  scale.fillStyle = scale.createLinearGradient(0, 0, 256, 0);
  for (const [at, color] of colorscale) scale.fillStyle.addColorStop(at, color);
  scale.fillRect(0, 0, 256, 1);
  const colors = new Uint32Array(scale.getImageData(0, 0, 256, 1).data.buffer);
  const text = atob(z.bdata), bytes = new Uint8Array(text.length), values = new Float32Array(bytes.buffer);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const [rows, columns] = z.shape.split(",").map(Number), image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer), context = canvasOf(columns, rows);
  values.forEach((value, at) => (pixels[at] = colors[Math.round((255 * (value - zmin)) / (zmax - zmin))]));
  context.putImageData(image, 0, 0);
  return context.canvas.toDataURL();
}

// What each kind of trace may change, and how its element then follows. Python says which kind a
// trace is (see `style.movable`).
const KINDS = {
  labels: { changes: ["x", "y", "text"], move() {} },
  outlines: {
    changes: ["x", "y"],
    move: (node, ...shown) => node.querySelector(".js-fill").setAttribute("d", pathOf(...shown, "Z")),
  },
  curve: {
    changes: ["x", "y"],
    move: (node, ...shown) => node.querySelector(".js-line")?.setAttribute("d", pathOf(...shown, "")),
  },
  bars: {
    changes: ["y"],
    move: (node, { x, y, width }, across, down) => node.querySelectorAll(".point path").forEach((bar, at) => {
      const [left, right] = [-0.5, 0.5].map((side) => across.l2p(x[at] + side * width[at]));
      bar.setAttribute("d", `M${left},${down.l2p(0)}V${down.l2p(y[at] ?? 0)}H${right}V${down.l2p(0)}Z`);
    }),
  },
  matrix: {
    changes: ["z", "zmin", "zmax"],
    move: (node, trace) => (node.querySelector("image").href.baseVal = imageOf(trace)),
  },
};

// All that `moveMarks` and `numberColorbars` cannot change, as text.
function skeletonOf({ data, layout, frames }) {
  const traces = data.map((trace) =>
    Object.fromEntries(Object.entries(trace).filter(([name]) => !KINDS[trace.meta]?.changes.includes(name))));
  const withoutNumbers = (name, value) =>
    name === "colorbar" && value.ticktext ? { ...value, ticktext: null, tickvals: null } : value;
  return JSON.stringify(traces, withoutNumbers) + JSON.stringify([layout, frames]);
}

// Not once the user has let an axis fit itself, nor where Plotly resamples its heat maps.
function canMoveMarks(plot) {
  const { xaxis, yaxis } = plot._fullLayout, image = plot.querySelector(".hm image");
  return !xaxis?.autorange && !yaxis?.autorange && (!image || image.style.imageRendering);
}

function moveMarks(plot, data) {
  const axis = (id) => plot._fullLayout[`${id[0]}axis${id.slice(1)}`];
  for (const node of plot.querySelectorAll(".cartesianlayer :is(.trace, .hm)")) {
    const { index, xaxis, yaxis } = node.__data__[0].trace;
    KINDS[data[index].meta]?.move(node, data[index], axis(xaxis), axis(yaxis));
  }
}

function numberColorbars(plot, data) {
  data.forEach((trace, index) => {
    const numbers = (trace.marker ?? trace).colorbar?.ticktext;
    if (!numbers) return;
    const ticks = plot.querySelectorAll(`.cb${plot._fullData[index].uid} .cbaxis text`);
    ticks.forEach((tick, at) => (tick.textContent = numbers[at]));
  });
}
