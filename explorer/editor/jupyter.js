// Runs `create(root, channel)` as an anywidget, with the table of distances beside it.

export default {
  render({ model, el }) {
    const root = element("div"), table = element("aside");
    el.classList.add("histogram-explorer");
    el.append(root, table);
    // JupyterLab would take the arrow keys to move between cells, and the right button for a menu.
    root.dataset.lmSuppressShortcuts = "true";
    root.addEventListener("contextmenu", (event) => event.stopPropagation());

    const channel = createChannel((message) => model.send(message));
    const view = create(root, channel);
    function update() {
      const { acknowledged, rows, ...data } = model.get("_shown");
      view.update(data);
      table.innerHTML = rows; // escaped in Python
      channel.acknowledge(acknowledged);
    }
    model.on("change:_shown", update);
    update();
    return () => {
      model.off("change:_shown", update);
      view.remove();
    };
  },
};
