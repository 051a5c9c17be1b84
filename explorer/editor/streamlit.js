// Runs `create(root, channel)` as a Streamlit component. Streamlit calls the default export
// again at every change of data or theme, so the instance is kept on the parent element.

export default function ({ data: [{ acknowledged, ...data }], parentElement, setStateValue }) {
  if (!parentElement.instance) {
    const root = element("div");
    parentElement.append(root);
    const channel = createChannel((message) => parentElement.instance.deliver("message", message));
    parentElement.instance = { channel, view: create(root, channel) };
  }
  const { channel, view } = Object.assign(parentElement.instance, { deliver: setStateValue });
  channel.acknowledge(acknowledged);
  view.update(data);
  return () => view.remove?.();
}
