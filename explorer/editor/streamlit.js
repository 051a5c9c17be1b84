// Runs `create(root, channel)` as a Streamlit component. Streamlit calls the default export
// again at every change of data or theme, so the instance is kept on the parent element.

const PAUSE_MS = 150, CATCH_UP_MS = 40;
// A box that was typed in reports only as it loses focus, between the first two of these.
const TOUCHES = ["pointerdown", "click", "keydown"];
const views = (window.explorerViews ??= new Map());

// While a control has a preview token, its messages fetch results directly (see previews.py),
// and the last one goes on to Streamlit at a pause, or as soon as anything else is touched.
function withPreviews(channel, host, address) {
  const hold = createClickQueue(channel);
  let unsent = null, fetching = false, timer;

  function commit() {
    clearTimeout(timer);
    if (unsent) channel.send(unsent);
    unsent = null;
  }

  // A figure that is still busy is skipped, so that the table need not wait for it.
  async function preview(skip = [...views.keys()].filter((key) => views.get(key).isBusy)) {
    const message = unsent;
    fetching = true;
    const body = JSON.stringify({ ...address(), message, skip });
    const reply = fetch("preview", { method: "POST", body }).then((response) => response.json());
    const results = Object.entries(await reply.catch(() => ({})));
    fetching = false;
    if (!unsent || !results.length) return commit();
    for (const [key, data] of results) views.get(key)?.update(data);
    if (unsent !== message) preview();
    else timer = skip.length ? setTimeout(preview, CATCH_UP_MS, []) : setTimeout(commit, PAUSE_MS);
  }

  function elsewhere(event) {
    if (event.composedPath().includes(host)) return;
    commit();
    if (event.type === "click") hold(event);
  }

  return {
    send(message) {
      clearTimeout(timer);
      unsent = message;
      for (const type of TOUCHES) addEventListener(type, elsewhere, true);
      if (!address().token) return commit();
      if (!fetching) preview();
    },
    get isIdle() {
      return channel.isIdle && !unsent;
    },
    remove() {
      for (const type of TOUCHES) removeEventListener(type, elsewhere, true);
    },
  };
}

export default function ({ data: [{ acknowledged, key, token, ...data }], parentElement, setStateValue }) {
  const own = Object.assign((parentElement.instance ??= {}), { setStateValue, address: { key, token } });
  if (!own.view) {
    const root = element("div");
    parentElement.append(root);
    own.channel = createChannel((message) => own.setStateValue("message", message));
    own.outlet = withPreviews(own.channel, root, () => own.address);
    own.view = create(root, own.outlet);
  }
  views.set(key, own.view);
  own.channel.acknowledge(acknowledged);
  own.view.update(data);
  return () => {
    if (views.get(key) === own.view) views.delete(key);
    own.outlet.remove();
    own.view.remove?.();
  };
}
