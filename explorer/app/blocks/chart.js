// A figure that Plotly.react updates in place, so that it neither flickers nor loses its zoom.

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  modeBarButtonsToRemove: ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
};

function loadPlotly() {
  window.explorerPlotly ??= new Promise((resolve) => {
    // Streamlit's own charts may set window.Plotly later, so ours is kept from the moment it loads.
    document.head.append(element("script", { src: "plotly.min.js", onload: () => resolve(window.Plotly) }));
  });
  return window.explorerPlotly;
}

export function create(root, channel) {
  let latest, drawn, busy = false, listening = false, restUntil = 0;

  // Figures that arrive while one is being drawn are skipped, all but the last.
  async function draw() {
    if (busy) return;
    busy = true;
    try {
      const Plotly = await loadPlotly();
      const { color, fontFamily } = getComputedStyle(root), width = root.clientWidth;
      const state = [latest.figure, color, width].join();
      if (state === drawn || !width) return;
      drawn = state;
      const { data, layout, frames } = JSON.parse(latest.figure);
      layout.font = { color, family: fontFamily, ...layout.font };
      layout.modebar = { bgcolor: "rgba(0,0,0,0)", color: "#8a919e", activecolor: color };
      layout.uirevision ??= "kept";
      if (root._transitionData?._frameQueue?.length) await Plotly.animate(root, [], { mode: "immediate" });
      const start = performance.now();
      await Plotly.react(root, { data, layout: { ...layout, width }, frames, config: CONFIG });
      // In a drag, the table then gets a turn or two of its own.
      restUntil = performance.now() + Math.min((performance.now() - start) / 2, 100);
      root.dataset.drawn = Number(root.dataset.drawn ?? 0) + 1;
      if (latest.clickable && !listening) {
        listening = true;
        root.on("plotly_click", ({ points: [{ x, y, customdata, curveNumber, pointNumber }] }) =>
          channel.send({ x, y, customdata, curveNumber, pointNumber }));
      }
    } finally {
      busy = false;
    }
    if (!drawn.startsWith(latest.figure)) draw();
  }

  const observer = new ResizeObserver(() => latest && draw());
  observer.observe(root);
  return {
    update(data) {
      latest = data;
      Object.assign(root, { role: "figure", ariaLabel: data.description });
      root.dataset.testid = "chart";
      Object.assign(root.style, { height: `${data.height}px`, color: "var(--st-text-color)", overflow: "hidden" });
      draw();
    },
    get isBusy() {
      return busy || performance.now() < restUntil;
    },
    remove() {
      observer.disconnect();
      window.explorerPlotly?.then((Plotly) => Plotly.purge(root));
    },
  };
}
