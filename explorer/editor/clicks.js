// Streamlit drops what is on its way when the page changes, and merges a click outside a fragment
// into that fragment's rerun, where nothing hears it. So clicks wait until `channel` is idle.

// Streamlit would take two clicks at once for one.
const BETWEEN_CLICKS_MS = 150;

function createClickQueue(channel) {
  const held = [];
  let isReleasing = false;

  function release() {
    isReleasing = true;
    held[0].click();
    isReleasing = false;
    setTimeout(() => held.shift() && held.length && release(), BETWEEN_CLICKS_MS);
  }

  return function hold(event) {
    const control = !event.ctrlKey && !event.metaKey && event.target.closest("a, button, label");
    if (!control || isReleasing || (channel.isIdle && !held.length)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (held.push(control) === 1) channel.whenIdle(() => setTimeout(release));
  };
}
