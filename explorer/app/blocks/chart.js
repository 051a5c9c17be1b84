// A figure that is updated in place, so that it neither flickers nor loses its zoom.

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false, // they would cover the table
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
  let latest, drawn, skeleton, isPlotlyBehind = false, busy = null, isRemoved = false, listening = false, restUntil = 0;

  async function plot(figure) {
    const Plotly = await loadPlotly();
    if (root._transitionData?._frameQueue?.length) await Plotly.animate(root, [], { mode: "immediate" });
    const start = performance.now();
    await Plotly.react(root, { ...figure, config: CONFIG });
    // In a drag, the table then gets a turn or two of its own.
    restUntil = performance.now() + Math.min((performance.now() - start) / 2, 100);
    if (!latest.clickable || listening) return;
    listening = true;
    root.on("plotly_click", ({ points: [{ x, y, customdata, curveNumber, pointNumber }] }) =>
      channel.send({ x, y, customdata, curveNumber, pointNumber }));
  }

  // Figures that arrive while one is being drawn are skipped, all but the last.
  async function draw() {
    const { color, fontFamily } = getComputedStyle(root), width = root.clientWidth;
    const state = [latest.figure, latest.opened, color, width].join();
    if (busy || isRemoved || state === drawn || !width) return;
    const figure = JSON.parse(latest.figure), { data, layout } = figure, before = skeleton;
    layout.font = { color, family: fontFamily, ...layout.font };
    layout.modebar = { bgcolor: "rgba(0,0,0,0)", color: "#8a919e", activecolor: color };
    layout.uirevision = [layout.uirevision, latest.opened].join();
    layout.width = width;
    if (figure.frames) root.tabIndex = 0;
    [drawn, skeleton] = [state, skeletonOf(figure)];
    isPlotlyBehind = skeleton === before && canMoveMarks(root);
    if (isPlotlyBehind) {
      moveMarks(root, figure);
    } else {
      busy = plot(figure).finally(() => (busy = null));
      await busy;
    }
    numberColorbars(root, data);
    root.dataset.drawn = Number(root.dataset.drawn ?? 0) + 1;
    draw();
  }

  // Hovering, zooming and saving work from Plotly's own copy of the data.
  root.onpointerover = root.onpointermove = catchUp;
  root.addEventListener("focusin", catchUp);
  function catchUp() {
    if (!isPlotlyBehind) return;
    drawn = skeleton = null;
    draw();
  }

  // Plotly's Play button and slider answer only to the mouse.
  root.onkeydown = async (event) => {
    const [menu, slider] = [root.layout?.updatemenus?.[0], root._fullLayout?.sliders?.[0]];
    if (event.target !== root || !slider) return;
    const [play, back, ahead] = [menu.buttons[0], slider.steps[slider.active - 1], slider.steps[slider.active + 1]];
    const control = { Enter: play, " ": play, ArrowLeft: back, ArrowRight: ahead }[event.key];
    if (!control) return;
    event.preventDefault();
    (await loadPlotly()).animate(root, ...control.args).catch(() => {}); // rejected if cut short
  };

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
      return Boolean(busy) || performance.now() < restUntil;
    },
    async remove() {
      isRemoved = true;
      observer.disconnect();
      await busy;
      (await window.explorerPlotly)?.purge(root);
    },
  };
}
