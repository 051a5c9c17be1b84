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
