// Two drawing surfaces, for P and Q. The browser owns a stroke: Python's masses replace the
// drawn ones only when `revision` changes, because its echo of a stroke is always out of date.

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
