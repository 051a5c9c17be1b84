// Two drawing surfaces, for P and Q. The browser owns a stroke: Python's masses replace the
// drawn ones only when `revision` changes, because its echo of a stroke is always out of date.

const BRUSHES = { Fine: 0, Medium: 0.08, Broad: 0.16 }; // radius, as a share of the longer side
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);

// Formats are slow to make, so each is made once.
function formatter(digits, notation, smallest, tooLarge) {
  const [usual, scientific] = [notation, "scientific"].map((notation) =>
    new Intl.NumberFormat("en", { notation, maximumSignificantDigits: digits }));
  return (value) => (value && (value < smallest || value >= tooLarge) ? scientific : usual).format(value);
}
const shown = formatter(6, "standard", 1e-4, 1e9), compact = formatter(3, "compact", 1e-3, 1e15);

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].find((step) => step * power >= value);
}

// Each geometry maps a pointer to a place (a fractional bin, or row and column) and a level,
// gives the outline of a bin at a level, and draws its own guides.

function lineGeometry({ edges, ticks, swatches }, width, height) {
  const [left, right, top, bottom] = [44, width - 6, 8, height - (swatches ? 28 : 20)];
  const x = (share) => left + share * (right - left);
  const y = (level) => bottom - level * (bottom - top);
  return {
    locate(px, py) {
      const share = (px - left) / (right - left);
      const after = edges.findIndex((edge) => edge > share);
      const bin = clamp((after < 0 ? edges.length : after) - 1, 0, edges.length - 2);
      return { bin, level: Math.max(0, (bottom - py) / (bottom - top)) };
    },
    steps: (from, to) => to - from,
    outline(path, bin, level) {
      const [from, to] = [x(edges[bin]), x(edges[bin + 1])];
      const gap = to - from > 5 ? 1 : 0;
      path.rect(from + gap, y(level), Math.max(to - from - 2 * gap, 1), bottom - y(level));
    },
    guides(context, ceiling) {
      for (const level of [0, 0.5, 1]) {
        context.strokeRect(left, Math.round(y(level)) + 0.5, right - left, 0);
        context.textAlign = "right";
        context.fillText(compact(level * ceiling), left - 6, y(level));
      }
      context.textAlign = "center";
      let free = 0;
      for (const [share, label] of ticks) {
        const half = context.measureText(label).width / 2;
        const middle = Math.min(x(share), width - half);
        if (middle - half < free) continue;
        context.fillText(label, middle, height - 9);
        free = middle + half + 10;
      }
    },
  };
}

function circleGeometry({ edges, ticks }, width, height) {
  const bins = edges.length - 1, [cx, cy] = [width / 2, height / 2];
  const outer = Math.min(cx, cy) - 18, inner = outer * 0.3;
  const angle = (bin) => (2 * Math.PI * bin) / bins - Math.PI / 2;
  const radius = (level) => inner + level * (outer - inner);
  return {
    locate(px, py) {
      const turn = (Math.atan2(py - cy, px - cx) + Math.PI / 2) / (2 * Math.PI);
      const level = (Math.hypot(px - cx, py - cy) - inner) / (outer - inner);
      return { bin: (Math.round(turn * bins) + bins) % bins, level: clamp(level, 0, 1) };
    },
    steps: (from, to) => to - from - bins * Math.round((to - from) / bins),
    outline(path, bin, level) {
      const half = bins > 100 ? 0.5 : 0.45, [from, to] = [angle(bin - half), angle(bin + half)];
      path.moveTo(cx + inner * Math.cos(from), cy + inner * Math.sin(from));
      path.arc(cx, cy, radius(level), from, to);
      path.arc(cx, cy, inner, to, from, true);
      path.closePath();
    },
    guides(context, ceiling) {
      for (const level of [0, 0.5, 1]) {
        context.beginPath();
        context.arc(cx, cy, radius(level), 0, 2 * Math.PI);
        context.stroke();
      }
      context.textAlign = "center";
      for (const [share, label] of ticks) {
        const at = angle(share * bins - 0.5), reach = outer + 9;
        const aside = (Math.cos(at) * context.measureText(label).width) / 2;
        context.fillText(label, cx + reach * Math.cos(at) + aside, cy + reach * Math.sin(at));
      }
      context.textAlign = "left";
      context.fillText(`rim = ${compact(ceiling)}`, 4, height - 8);
    },
  };
}

function gridGeometry({ shape: [rows, columns] }, width, height) {
  const across = Math.min((width - 2) / columns, (3 * (height - 2)) / rows);
  const cellHeight = Math.min((height - 2) / rows, Math.max(across, 24 / rows));
  const cellWidth = Math.min(across, Math.max(cellHeight, 24 / columns));
  const [left, top] = [(width - cellWidth * columns) / 2, (height - cellHeight * rows) / 2];
  return {
    locate: (px, py) => ({ row: (py - top) / cellHeight - 0.5, column: (px - left) / cellWidth - 0.5 }),
    outline(path, bin) {
      const [row, column] = [Math.floor(bin / columns), bin % columns];
      const [x, y] = [Math.round(left + column * cellWidth), Math.round(top + row * cellHeight)];
      const right = Math.round(left + (column + 1) * cellWidth);
      path.rect(x, y, right - x, Math.round(top + (row + 1) * cellHeight) - y);
    },
    guides(context) {
      const cells = new Path2D();
      if (Math.min(cellWidth, cellHeight) < 7) cells.rect(left, top, cellWidth * columns, cellHeight * rows);
      else for (let bin = 0; bin < rows * columns; bin++) this.outline(cells, bin);
      context.stroke(cells);
    },
  };
}

const GEOMETRIES = { line: lineGeometry, circle: circleGeometry, grid: gridGeometry };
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

function choiceButtons(model, property, choices) {
  const buttons = choices.map((choice) => element("button", {
    type: "button", textContent: choice, ariaPressed: String(model[property] === choice),
    onclick() {
      model[property] = choice;
      for (const button of buttons) button.ariaPressed = String(button === this);
    },
  }));
  return element("div", { role: "group", ariaLabel: property }, ...buttons);
}

export function create(root, channel) {
  const model = {
    data: null, masses: {}, ceilings: {}, edits: {}, stroke: 0, tool: "Paint", brush: "Medium",
    beginStroke() {
      this.stroke = Math.random();
    },
    set(side, bin, mass) {
      // About a hundred round steps from empty to full, so that drawn values read well.
      const step = 10 ** Math.floor(Math.log10(this.ceilings[side] / 50));
      const rounded = Number((Math.round(mass / step) * step).toPrecision(12));
      this.masses[side][bin] = this.edits[side][bin] = rounded;
    },
    publish() {
      channel.send({ revision: this.data.revision, stroke: this.stroke, ...this.edits });
      drawAll();
    },
    makeRoom() {
      if (["p", "q"].some((side) => largest(this.masses[side]) > 1.001 * this.ceilings[side])) this.fit();
      drawAll();
    },
    // One scale for both, unless it would flatten the smaller.
    fit() {
      const [p, q] = [largest(this.masses.p), largest(this.masses.q)], both = Math.max(p, q) || 10;
      const ceiling = (own) => {
        const peak = own && own < both / 8 ? own : both;
        return this.data.layout === "grid" ? peak : roundUp(peak * 1.1);
      };
      this.ceilings = { p: ceiling(p), q: ceiling(q) };
    },
  };
  const surfaces = [createSurface("p", model), createSurface("q", model)];
  const drawAll = () => surfaces.forEach((surface) => surface.draw());
  const tools = element("nav", {},
    choiceButtons(model, "tool", ["Paint", "Erase"]), choiceButtons(model, "brush", Object.keys(BRUSHES)));
  const note = element("p");
  root.append(...surfaces.map((surface) => surface.node), tools, note);

  return {
    update(data) {
      const isNew = data.revision !== model.data?.revision;
      model.data = data;
      if (isNew) {
        Object.assign(model, { masses: { p: [...data.p], q: [...data.q] }, edits: { p: {}, q: {} } });
        model.fit();
        root.className = `editor ${data.layout}`;
        root.style.setProperty("--height", `${data.height}px`);
        note.textContent = data.note;
      }
      // An echo of the stroke changes nothing here, but a change of theme does.
      const ink = getComputedStyle(root).color;
      if (isNew || ink !== model.ink) drawAll();
      model.ink = ink;
    },
    remove: () => surfaces.forEach((surface) => surface.remove()),
  };
}
