// Messages to Python, one at a time: while one is on its way, only the newest waits behind it.
// Without this a fast drag queues more reruns than the server can serve.

const GIVE_UP_AFTER_MS = 3000;

export function createChannel(deliver) {
  const sender = Math.random().toString(36).slice(2);
  let count = 0, awaited = null, waiting = null, onIdle = null, timer;

  function flush() {
    clearTimeout(timer);
    awaited = null;
    if (!waiting) {
      onIdle?.();
      onIdle = null;
      return;
    }
    awaited = `${sender}-${++count}`;
    const message = { ...waiting, id: awaited };
    waiting = null;
    timer = setTimeout(flush, GIVE_UP_AFTER_MS);
    deliver(message);
  }

  return {
    send(message) {
      waiting = message;
      if (!awaited) flush();
    },
    acknowledge(id) {
      if (id === awaited) flush();
    },
    whenIdle(act) {
      onIdle = act;
    },
    get isIdle() {
      return !awaited;
    },
  };
}

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
