// One histogram's canvas: painting it, and turning the pointer and keys into changes of the model.

const BRUSHES = { Fine: 0, Medium: 0.08, Broad: 0.16 }; // radius, as a share of the longer side
const KEY_HELP = {
  bars: "Drag to draw. Left and right arrows choose a bin; up and down change it.",
  grid: "Drag to paint. Arrows choose a cell; plus and minus change it.",
};

function createSurface(side, model) {
  const canvas = element("canvas", { tabIndex: 0, role: "application" });
  canvas.dataset.testid = `editor-${side}`;
  const name = element("span", { className: "name" });
  const readout = element("span", { className: "readout", ariaLive: "polite" });
  const letter = element("b", { textContent: side.toUpperCase() });
  const node = element("section", { className: side }, element("header", {}, letter, name, readout), canvas);
  let geometry, last = null, cursor = null;
  const isGrid = () => model.data.layout === "grid";

  function draw() {
    const { data } = model, masses = model.masses[side], ceiling = model.ceilings[side];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!data || !width) return;
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const context = canvas.getContext("2d"), style = getComputedStyle(canvas);
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    geometry = GEOMETRIES[data.layout](data, width, height);
    Object.assign(context, {
      font: `12px ${style.fontFamily}`, textBaseline: "middle", fillStyle: style.color,
      strokeStyle: "rgba(138, 145, 158, 0.28)",
    });
    geometry.guides(context, ceiling);
    const outlines = (values) => {
      const path = new Path2D();
      values.forEach((mass, bin) => mass > 0 && geometry.outline(path, bin, Math.min(mass / ceiling, 1)));
      return path;
    };
    const swatches = data.swatches?.[side];
    context.fillStyle = data.colors[side];
    if (isGrid()) {
      masses.forEach((mass, bin) => {
        if (!mass) return;
        context.globalAlpha = 0.08 + (0.92 * mass) / ceiling;
        if (swatches) context.fillStyle = swatches[bin];
        context.beginPath();
        geometry.outline(context, bin);
        context.fill();
      });
    } else {
      context.fill(outlines(masses));
      // Bins that are colours show theirs in a strip just below the bars.
      swatches?.forEach((swatch, bin) => {
        context.fillStyle = swatch;
        context.beginPath();
        geometry.outline(context, bin, -0.08);
        context.fill();
      });
      const other = side === "p" ? "q" : "p";
      if (model.ceilings[other] === ceiling) {
        Object.assign(context, { fillStyle: data.colors[other], globalAlpha: 0.16 });
        context.globalCompositeOperation = "destination-over";
        context.fill(outlines(model.masses[other]));
        context.globalCompositeOperation = "source-over";
      }
    }
    if (cursor >= masses.length) cursor = null;
    if (cursor !== null) {
      Object.assign(context, { strokeStyle: style.color, globalAlpha: 0.7 });
      context.beginPath();
      geometry.outline(context, cursor, 1);
      context.stroke();
    }
    const total = masses.reduce((sum, mass, bin) => sum + mass * (data.weights?.[bin] ?? 1), 0);
    const where = () => data.names?.[cursor] ?? `(${Math.floor(cursor / data.shape[1])}, ${cursor % data.shape[1]})`;
    readout.textContent = (cursor === null ? "" : `${where()}: ${shown(masses[cursor])} · `) + `total ${shown(total)}`;
    name.textContent = data.titles[side] || (isGrid() ? "drag to paint" : "drag to draw");
    node.style.setProperty("--own", data.colors[side]);
    canvas.ariaLabel = `Histogram ${side.toUpperCase()}. ${KEY_HELP[isGrid() ? "grid" : "bars"]}`;
  }

  function locate(event) {
    const box = canvas.getBoundingClientRect();
    return geometry.locate(event.clientX - box.left, event.clientY - box.top);
  }

  function cellAt({ row, column }) {
    const [rows, columns] = model.data.shape, [r, c] = [Math.round(row), Math.round(column)];
    return r >= 0 && r < rows && c >= 0 && c < columns ? r * columns + c : null;
  }

  // Every bin between two pointer events is set too, so a fast stroke skips none.
  function drawBars(from, to) {
    const steps = geometry.steps(from.bin, to.bin), bins = model.masses[side].length;
    for (let step = Math.min(1, Math.abs(steps)); step <= Math.abs(steps); step++) {
      const level = steps ? from.level + ((to.level - from.level) * step) / Math.abs(steps) : to.level;
      model.set(side, (from.bin + step * Math.sign(steps) + bins) % bins, level * model.ceilings[side]);
    }
  }

  function paint(from, to, erasing) {
    const radius = BRUSHES[model.brush] * Math.max(...model.data.shape), reach = Math.ceil(radius);
    const samples = Math.ceil(4 * Math.hypot(to.row - from.row, to.column - from.column)) || 1;
    for (let sample = 0; sample <= samples; sample++) {
      const row = Math.round(from.row + ((to.row - from.row) * sample) / samples);
      const column = Math.round(from.column + ((to.column - from.column) * sample) / samples);
      for (let down = -reach; down <= reach; down++) {
        for (let across = -reach; across <= reach; across++) {
          const bin = cellAt({ row: row + down, column: column + across });
          if (bin === null || Math.hypot(down, across) > radius) continue;
          model.set(side, bin, erasing ? 0 : model.ceilings[side]);
        }
      }
    }
  }

  function follow(event) {
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of last ? (samples.length ? samples : [event]) : []) {
      const place = locate(sample);
      if (isGrid()) paint(last, place, model.tool === "Erase" || event.shiftKey || event.buttons === 2);
      else drawBars(last, place);
      last = place;
    }
    cursor = isGrid() ? cellAt(locate(event)) : locate(event).bin;
    if (last) model.publish();
    else draw();
  }

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    model.beginStroke();
    last = locate(event);
    follow(event);
  };
  canvas.onpointermove = (event) => event.isPrimary && geometry && follow(event);
  canvas.onpointerup = canvas.onpointercancel = () => {
    last = null;
    model.makeRoom();
  };
  canvas.onpointerleave = canvas.onblur = () => {
    cursor = null;
    draw();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onkeydown = (event) => {
    const row = isGrid() ? model.data.shape[1] : 0, masses = model.masses[side];
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const change = { ArrowUp: 1, ArrowDown: -1, "+": 1, "=": 1, "-": -1, Delete: -Infinity }[event.key];
    if ((!move && !change) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    cursor = cursor === null ? 0 : clamp(cursor + (move || 0), 0, masses.length - 1);
    if (move) return draw();
    if (!event.repeat) model.beginStroke();
    model.set(side, cursor, Math.max(0, masses[cursor] + (change * model.ceilings[side]) / 20));
    model.publish();
    model.makeRoom();
  };

  const observer = new ResizeObserver(draw);
  observer.observe(canvas);
  return { node, draw, remove: () => observer.disconnect() };
}
