// Plotly.react takes some 50 ms however little has changed. Most steps of a drag leave a figure's
// axes and legend as they are, and then this moves the marks that Plotly made, in a few.

const NUMBERS = /-?\d[\d.,e+-]*/g;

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

// As many points as there are now, each a copy of the first that Plotly drew.
function pointsOf(node, count) {
  const group = node.querySelector(".points");
  while (group.children.length > count) group.lastChild.remove();
  while (group.children.length < count) group.append(group.firstChild.cloneNode(true));
  return [...group.children];
}

function paint(mark, { color }, at) {
  if (Array.isArray(color)) Object.assign(mark.style, { fill: color[at], fillOpacity: 1 });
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
  dots: {
    changes: ["x", "y"],
    move: (node, { x, y, marker }, across, down) => pointsOf(node, x.length).forEach((dot, at) => {
      const r = (marker.size[at] ?? marker.size) / 2;
      dot.setAttribute("transform", `translate(${across.l2p(x[at])},${down.l2p(y[at])})`);
      dot.setAttribute("d", `M${r},0A${r},${r} 0 1,1 0,${-r}A${r},${r} 0 0,1 ${r},0Z`);
      paint(dot, marker, at);
    }),
  },
  bars: {
    changes: ["x", "y", "width", "base"],
    move: (node, { x, y, width, base, marker }, across, down) => pointsOf(node, x.length).forEach(({ firstChild: bar }, at) => {
      const [left, right] = [-0.5, 0.5].map((side) => across.l2p(x[at] + side * width[at]));
      const [foot, top] = [0, y[at]].map((height) => down.l2p((base?.[at] ?? 0) + height));
      bar.setAttribute("d", `M${left},${foot}V${top}H${right}V${foot}Z`);
      paint(bar, marker, at);
    }),
  },
  matrix: {
    changes: ["z", "zmin", "zmax"],
    move: (node, trace) => (node.querySelector("image").href.baseVal = imageOf(trace)),
  },
};

// All that `moveMarks` and `numberColorbars` cannot change, as text. Frames can wait for Plotly.
function skeletonOf({ data, layout }) {
  const traces = data.map((trace) => {
    const kind = KINDS[trace.meta];
    if (!kind || trace.x?.length === 0) return trace; // Plotly makes no element for an empty one
    const fixed = Object.entries(trace).filter(([name]) => !kind.changes.includes(name));
    const look = Object.entries(trace.marker ?? {}).filter(([, value]) => !Array.isArray(value));
    return { ...Object.fromEntries(fixed), marker: look };
  });
  const shapes = layout.shapes?.map((shape) => ({ ...shape, path: null }));
  const annotations = layout.annotations?.map((note) =>
    note.name === "numbers" ? { ...note, text: note.text.replace(NUMBERS, "#") } : note);
  return JSON.stringify([traces, { ...layout, shapes, annotations }], (name, value) =>
    name === "colorbar" && value.ticktext ? { ...value, ticktext: null, tickvals: null } : value);
}

// Not once the user has let an axis fit itself or played an animation, nor where Plotly resamples
// its heat maps.
function canMoveMarks(plot) {
  const layout = plot._fullLayout, image = plot.querySelector(".hm image");
  const isFitted = Object.values(layout).some((part) => part?.autorange);
  return !isFitted && !layout.sliders?.[0]?.active && (!image || image.style.imageRendering);
}

function moveMarks(plot, { data, layout }) {
  const axis = (id) => plot._fullLayout[`${id[0]}axis${id.slice(1)}`];
  for (const node of plot.querySelectorAll(".cartesianlayer :is(.trace, .hm)")) {
    const { index, xaxis, yaxis } = node.__data__[0].trace;
    KINDS[data[index].meta]?.move(node, data[index], axis(xaxis), axis(yaxis));
  }
  layout.shapes?.forEach(({ path, xref, yref }, index) => {
    if (!path) return;
    const inPixels = (_, x, y) => `${axis(xref)._offset + axis(xref).l2p(+x)},${axis(yref)._offset + axis(yref).l2p(+y)}`;
    plot.querySelector(`.shapelayer path[data-index="${index}"]`).setAttribute("d", path.replace(/([^A-Z,]+),([^A-Z]+)/g, inPixels));
  });
  layout.annotations?.forEach(({ name, text }, index) => {
    if (name !== "numbers") return;
    const caption = plot.querySelector(`.annotation[data-index="${index}"] text`), numbers = text.match(NUMBERS);
    const parts = document.createTreeWalker(caption, NodeFilter.SHOW_TEXT);
    for (let part; (part = parts.nextNode()); ) part.data = part.data.replace(NUMBERS, () => numbers.shift());
  });
}

function numberColorbars(plot, data) {
  data.forEach((trace, index) => {
    const numbers = (trace.marker ?? trace).colorbar?.ticktext;
    if (!numbers) return;
    const ticks = plot.querySelectorAll(`.cb${plot._fullData[index].uid} .cbaxis text`);
    ticks.forEach((tick, at) => (tick.textContent = numbers[at]));
  });
}
